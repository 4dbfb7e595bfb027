#include "balance/breakdown.h"
#include "balance/distribution.h"
#include "balance/target-band.h"
#include "balance/time-spread.h"
#include "cli/fight-log.h"
#include "cli/fight-options.h"
#include "cli/run-text.h"
#include "cli/terminal.h"
#include "exchange/import/import.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  const MsBatch *batch, *other; /* the other project's; may be NULL */
  const MsSummary *summary;
  MsNotable notable;
  char *const *caveats;
  const char *time_note; /* may be NULL */
} Report;

static void print_json(const Report *report) {
  json_t *json = ms_summary_to_json(report->summary), *caveats = json_array();
  for (char *const *caveat = report->caveats; *caveat != NULL; caveat++)
    json_array_append_new(caveats, json_string(*caveat));
  json_object_set_new(json, "caveats", caveats);
  g_autoptr(MsRunReport) run = ms_run_report_new(report->batch, NULL);
  if (run != NULL)
    json_object_set_new(json, "course", ms_run_course_to_json(run));
  const MsNotable *notable = &report->notable;
  json_t *examples = json_pack("{si si si}", "worst", notable->worst, "median", notable->median,
                               "best", notable->best);
  if (notable->flipped != MS_NO_FIGHT)
    json_object_set_new(examples, "flipped", json_integer(notable->flipped));
  json_object_set_new(json, "examples", examples);
  if (report->other != NULL) {
    json_t *changes = json_object();
    for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
      json_object_set_new(
          changes, ms_measure_name(measure, report->summary->timing),
          ms_estimate_to_json(ms_measure_change(measure, report->batch, report->other)));
    json_object_set_new(json, "change", changes);
  }
  ms_cli_print_json(json);
}

static void print_measures(const Report *report) {
  g_autoptr(MsListing) listing = ms_listing_new("lrlr");
  ms_listing_line(listing, "");
  ms_listing_take(listing, g_strdup(""));
  /* xgettext:no-c-format */
  ms_listing_take(listing, g_strdup(report->summary->random ? _("95% interval") : ""));
  ms_listing_take(listing, g_strdup(report->other != NULL ? _("Change") : ""));
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    MsEstimate estimate = report->summary->measures[measure];
    if (measure >= MS_MEASURE_VALUE && !(fabs(estimate.value) > 0))
      continue;
    if (measure == MS_MEASURE_DAMAGE_TAKEN && !ms_measures_show_healing(report->summary->measures))
      continue;
    bool spread = report->summary->random && estimate.high > estimate.low;
    ms_listing_line(listing, ms_summary_title(report->summary, measure));
    ms_listing_take(listing, ms_measure_dup_text(measure, report->summary->timing, estimate.value));
    ms_listing_take(listing,
                    spread ? ms_measure_dup_interval(measure, report->summary->timing, estimate)
                           : g_strdup(""));
    if (report->other != NULL)
      ms_listing_take(
          listing,
          ms_measure_dup_change(measure, ms_measure_change(measure, report->batch, report->other)));
  }
  ms_listing_print(listing);
}

static void print_shares(const char *heading, const GArray *shares) {
  if (shares->len == 0)
    return;
  printf("\n%s\n", heading);
  g_autoptr(MsListing) listing = ms_listing_new("llr");
  for (guint i = 0; i < shares->len; i++) {
    const MsShare *share = &g_array_index(shares, MsShare, i);
    ms_listing_line(listing, "");
    ms_listing_take(listing, g_strdup(share->title));
    ms_listing_take(listing, g_strdup_printf(share->mean < 0.005 ? "%.2g" : "%.2f", share->mean));
  }
  ms_listing_print(listing);
}

static void print_members(const MsSummary *summary) {
  g_autoptr(GPtrArray) table = ms_summary_dup_member_table(summary);
  if (table->len == 0)
    return;
  putchar('\n');
  g_autoptr(MsListing) listing = ms_listing_new("lr");
  for (guint line = 0; line < table->len; line++) {
    const char *const *cells = table->pdata[line];
    ms_listing_line(listing, cells[0]);
    for (guint i = 1; cells[i] != NULL; i++)
      ms_listing_take(listing, g_strdup(cells[i]));
  }
  ms_listing_print(listing);
}

static void print_breakdown(MsBreakdown breakdown, const MsSummary *summary) {
  g_autoptr(GArray) lines = ms_breakdown_dup_lines(breakdown, summary, G_MAXUINT);
  if (lines->len == 0)
    return;
  printf("\n%s\n", ms_breakdown_title(breakdown, summary));
  g_autoptr(MsListing) listing = ms_listing_new("llr");
  for (guint i = 0; i < lines->len; i++) {
    const MsBreakdownLine *line = &g_array_index(lines, MsBreakdownLine, i);
    ms_listing_line(listing, "");
    ms_listing_take(listing, g_strdup(line->label));
    ms_listing_take(listing, g_strdup(line->text));
  }
  ms_listing_print(listing);
}

static void print_text(const Report *report, const char *monsters) {
  const MsSummary *summary = report->summary;
  g_autofree char *title = g_strdup_printf(_("%s against %s"), monsters, summary->opponent);
  printf(_("%s: %u won, %u lost, %u timed out\n"), title, summary->wins, summary->losses,
         summary->timeouts);
  print_measures(report);
  g_autofree char *timeouts = ms_summary_dup_timeouts(summary);
  if (timeouts != NULL)
    printf("\n%s\n", timeouts);
  if (summary->wins > 0 && summary->random)
    printf(
        summary->timing == MS_TIMING_REAL_TIME
            ? _("\nHalf of the wins take at most %.1f s, and nine in ten take %.1f s to %.1f s.\n")
            : _("\nHalf of the wins come by round %.0f, and nine in ten in rounds %.0f to %.0f.\n"),
        summary->p50, summary->p5, summary->p95);
  if (report->time_note != NULL)
    puts(report->time_note);
  g_autoptr(MsRunReport) run = ms_run_report_new(report->batch, report->other);
  if (run != NULL)
    ms_cli_print_run(run);
  print_members(summary);
  for (MsBreakdown breakdown = 0; breakdown < MS_N_BREAKDOWNS; breakdown++)
    print_breakdown(breakdown, summary);
  g_autofree char *unused = ms_summary_dup_unused_skills(summary);
  if (unused != NULL)
    printf("\n%s\n  %s\n", _("Skills Never Used"), unused);
  print_shares(run != NULL ? _("Monsters in a Run") : _("Monsters in a Fight"), summary->spawned);
  print_shares(run != NULL ? _("Drops in a Run") : _("Drops in a Fight"), summary->drops);
  if (summary->random)
    printf(_("\nFights to see with --log: %u (worst), %u (median), %u (best)\n"),
           report->notable.worst, report->notable.median, report->notable.best);
  if (report->notable.flipped != MS_NO_FIGHT)
    printf(_("Fights newly won: %u. No longer won: %u. One that flipped: %u\n"),
           report->notable.n_gained, report->notable.n_lost, report->notable.flipped);
  if (report->caveats[0] != NULL)
    printf("\n%s\n", _("What This Does Not Know"));
  for (char *const *caveat = report->caveats; *caveat != NULL; caveat++)
    printf("  %s\n", *caveat);
}

static char *dup_time_note(const MsMatchup *matchup, MsDocument *document, const MsBatch *batch,
                           const MsSummary *summary) {
  MsBand band;
  if (!ms_matchup_target(matchup, document, MS_MEASURE_SECONDS, &band))
    return NULL;
  g_autoptr(GArray) times = ms_batch_dup_win_times(batch);
  return ms_time_spread_dup_note(ms_time_spread(times, band), band, summary);
}

static MsSnapshot *build_other(const char *path, const MsFightOptions *options, GError **error) {
  g_autoptr(MsDocument) document = ms_project_or_sheet_load(path, NULL, error);
  if (document == NULL)
    return NULL;
  g_autoptr(MsMatchup) matchup = ms_fight_options_dup_matchup(options, document, error);
  MsSnapshot *snapshot = matchup != NULL ? ms_snapshot_build(document, matchup, error) : NULL;
  if (snapshot == NULL)
    g_prefix_error(error, "%s: ", path);
  return snapshot;
}

static bool run_batches(const MsSnapshot *snapshot, const char *against, MsFightOptions *options,
                        MsBatch **batch, MsBatch **other, GError **error) {
  g_autoptr(MsSnapshot) theirs = against != NULL ? build_other(against, options, error) : NULL;
  if (against != NULL && theirs == NULL)
    return false;
  MsBatchPlan plan = {options->seed, options->fights, .keep_courses = true};
  ms_work_expect(&options->work, (gint64)options->fights * (theirs != NULL ? 2 : 1));
  G_GNUC_UNUSED g_autoptr(MsProgress) progress = ms_progress_new(&options->work);
  *batch = ms_batch_run(snapshot, &plan, &options->work, error);
  if (*batch == NULL || theirs == NULL)
    return *batch != NULL;
  *other = ms_batch_run(theirs, &plan, &options->work, error);
  if (*other == NULL)
    g_prefix_error(error, "%s: ", against);
  return *other != NULL;
}

static MsExit run(MsCli *cli, GError **error) {
  g_auto(MsFightOptions) options = {0};
  g_autofree char *against = NULL, *log = NULL;
  gboolean json = false;
  const GOptionEntry entries[] = {
      {"against", 0, 0, G_OPTION_ARG_FILENAME, &against,
       N_("Also show the change from this project, fight by fight"), N_("PROJECT")},
      {"log", 0, 0, G_OPTION_ARG_STRING, &log,
       N_("Print the events of this fight, counted from 0, as JSON Lines"), N_("FIGHT")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      G_OPTION_ENTRY_NULL,
  };
  ms_fight_options_add_monsters(&options, cli);
  ms_fight_options_add(&options, cli);
  const char *const *arguments = ms_cli_parse(cli, entries, 1, 1, error);
  guint64 number = 0;
  if (arguments == NULL || !ms_fight_options_read(&options, MS_DEFAULT_FIGHTS, error) ||
      !ms_cli_read_count("--log", log, 0, G_MAXUINT64, &number, error))
    return MS_EXIT_USAGE;
  if (log != NULL && against != NULL)
    return ms_cli_usage_error(error, _("Give either --log or --against, not both."));

  g_autoptr(MsDocument) document = ms_project_or_sheet_load(arguments[0], NULL, error);
  g_autoptr(MsMatchup) matchup =
      document != NULL ? ms_fight_options_dup_matchup(&options, document, error) : NULL;
  if (matchup == NULL)
    return MS_EXIT_USAGE;
  g_auto(MsSnapshotNotes) notes = {0};
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build_noting(document, matchup, &notes, error);
  if (snapshot == NULL)
    return MS_EXIT_DATA;
  if (log != NULL)
    return ms_cli_print_fight_log(snapshot, options.seed, number, error) ? MS_EXIT_DONE
                                                                         : MS_EXIT_DATA;

  g_autoptr(MsBatch) batch = NULL;
  g_autoptr(MsBatch) other = NULL;
  if (!run_batches(snapshot, against, &options, &batch, &other, error))
    return MS_EXIT_DATA;
  g_autoptr(MsSummary) summary = ms_summary_new(batch);
  g_autofree char *monsters = ms_matchup_dup_monsters(matchup, document);
  g_auto(GStrv) known = ms_snapshot_dup_caveats(snapshot, (const char *const *)notes.caveats);
  g_auto(GStrv) caveats = ms_summary_dup_caveats(summary, (const char *const *)known);
  g_autofree char *time_note = dup_time_note(matchup, document, batch, summary);
  Report report = {batch, other, summary, ms_notable_fights(batch, other), caveats, time_note};
  if (json)
    print_json(&report);
  else
    print_text(&report, monsters);
  return MS_EXIT_DONE;
}

const MsCommand ms_command_sim = {
    "sim",
    N_("PROJECT (--breed NAME | --encounter NAME | --run NAME)"),
    N_("Run many fights and report how they go"),
    N_("Runs 10,000 fights unless told otherwise. The same data and seed give the same results on\n"
       "any number of threads."),
    "sim forest.monstersheet --encounter marsh --player novice",
    run,
};
