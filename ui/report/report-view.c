#include "ui/report/report-view.h"

#include "balance/live-report.h"
#include "balance/target-band.h"
#include "balance/time-spread.h"
#include "model/game.h"
#include "ui/report/analyses.h"
#include "ui/report/breakdown-sections.h"
#include "ui/report/figure-tile.h"
#include "ui/report/histogram.h"
#include "ui/report/outcome-bar.h"
#include "ui/report/run-view.h"
#include "ui/widgets/picture-button.h"
#include "ui/widgets/theme.h"

#include <glib/gi18n.h>

struct _MsReportView {
  MsPanel parent_instance;
  MsWorkspace *workspace;
  MsLiveReport *live;
  bool is_of_another; /* the last report is not of this match-up */

  GtkWidget *content, *details, *seconds_section, *hp_section;
  GtkWidget *caveats_section;
  GtkLabel *fault, *note, *status, *caveats, *seconds_heading;
  MsTile *win_rate, *seconds, *hp_left, *timeouts, *experience;
  GtkDrawingArea *outcomes;
  GtkToggleButton *pin;
  MsChart *seconds_chart, *hp_chart;
  MsBreakdownSections *breakdowns;
  MsRunView *run;
};

G_DEFINE_FINAL_TYPE(MsReportView, ms_report_view, MS_TYPE_PANEL)

static guint replay_signal;

/* NULL while the figures shown are out of date. */
static const MsReport *current_report(MsReportView *self) {
  return ms_live_report_state(self->live) > MS_LIVE_STALE ? ms_live_report_result(self->live)
                                                          : NULL;
}

static bool find_target(MsReportView *self, MsMeasure measure, MsBand *band) {
  return ms_matchup_target(ms_live_report_matchup(self->live),
                           ms_workspace_document(self->workspace), measure, band);
}

static void show_tile(MsReportView *self, MsTile *tile, MsMeasure measure, const MsReport *report) {
  MsBand band;
  bool aimed = find_target(self, measure, &band);
  bool missed = aimed && report != NULL &&
                ms_band_is_missed(band, measure, report->summary->measures[measure].value);
  MsTiming timing = report != NULL
                        ? report->summary->timing
                        : ms_document_game(ms_workspace_document(self->workspace)).timing;
  ms_tile_show(tile, measure, timing, report, aimed ? &band : NULL, missed);
}

static char *dup_status(MsReportView *self, const MsReport *report) {
  if (report == NULL)
    return g_strdup(_("Fighting…"));
  const MsSummary *summary = report->summary;
  const char *opponent = summary->opponent;
  g_autofree char *fights =
      !summary->random ? g_strdup_printf(_("Against %s, with no luck involved."), opponent)
      : ms_live_report_state(self->live) == MS_LIVE_REFINING
          ? g_strdup_printf(report->run != NULL ? _("%u runs against %s so far…")
                                                : _("%u fights against %s so far…"),
                            summary->fights, opponent)
          : g_strdup_printf(report->run != NULL ? _("%u runs against %s.")
                                                : _("%u fights against %s."),
                            summary->fights, opponent);
  bool pinned = ms_live_report_is_pinned(self->live);
  const char *baseline = !report->compared ? (pinned ? _("The baseline has no such fight.") : NULL)
                         : pinned          ? _("Changes since the pin.")
                         : ms_live_report_follows_last_edit(self->live)
                             ? _("Changes since the last edit.")
                             : _("Changes from an earlier edit, not the last.");
  return g_strjoin("\n", fights, baseline, NULL);
}

static void show_details(MsReportView *self, const MsReport *report) {
  gtk_widget_set_visible(self->details, report != NULL);
  ms_run_view_show(self->run, report);
  if (report == NULL)
    return;
  MsBand band;
  bool aimed = find_target(self, MS_MEASURE_SECONDS, &band);
  gtk_widget_set_visible(self->seconds_section, report->seconds.n_bins > 0);
  gtk_label_set_text(self->seconds_heading, report->run != NULL ? _("Length of Cleared Runs")
                                            : report->summary->timing == MS_TIMING_REAL_TIME
                                                ? _("Time to Kill, in Won Fights")
                                                : _("Rounds, in Won Fights"));
  gtk_widget_set_visible(self->hp_section, report->hp_left.n_bins > 0);
  ms_chart_show_histogram(self->seconds_chart, report, MS_MEASURE_SECONDS, aimed ? &band : NULL);
  ms_chart_show_histogram(self->hp_chart, report, MS_MEASURE_HP_LEFT, NULL);
  ms_breakdown_sections_show(self->breakdowns, report);
}

static void show_caveats(MsReportView *self, const MsReport *report) {
  const char *const *caveats = ms_live_report_caveats(self->live);
  g_auto(GStrv) all = report != NULL ? ms_summary_dup_caveats(report->summary, caveats) : NULL;
  if (all != NULL)
    caveats = (const char *const *)all;
  g_autoptr(GString) text = g_string_new(NULL);
  for (; caveats != NULL && *caveats != NULL; caveats++)
    g_string_append_printf(text, "%s• %s", text->len > 0 ? "\n" : "", *caveats);
  gtk_label_set_text(self->caveats, text->str);
  gtk_widget_set_visible(self->caveats_section, text->len > 0);
}

static void show_tiles(MsReportView *self, const MsReport *report) {
  show_tile(self, self->win_rate, MS_MEASURE_WIN_RATE, report);
  bool never_won = report != NULL && report->summary->wins == 0;
  show_tile(self, self->seconds, never_won ? MS_MEASURE_MONSTER_HP_LEFT : MS_MEASURE_SECONDS,
            report);
  MsBand band;
  bool hp_has_target = find_target(self, MS_MEASURE_HP_LOST_SHARE, &band);
  show_tile(self, self->hp_left, hp_has_target ? MS_MEASURE_HP_LOST_SHARE : MS_MEASURE_HP_LEFT,
            report);
  /* Any time-outs are still in the bar above and the note below. */
  bool heals = report != NULL && (ms_measures_show_healing(report->summary->measures) ||
                                  ms_measures_show_healing(report->before));
  show_tile(self, self->timeouts, heals ? MS_MEASURE_DAMAGE_TAKEN : MS_MEASURE_TIMEOUT_RATE,
            report);
  show_tile(self, self->experience, MS_MEASURE_EXPERIENCE, report);
  ms_outcome_bar_show(self->outcomes, report != NULL ? report->summary : NULL);
}

/* What the figures alone would hide. */
static void show_note(MsReportView *self, const MsReport *report) {
  MsBand band;
  g_autofree char *timeouts = report != NULL ? ms_summary_dup_timeouts(report->summary) : NULL;
  g_autofree char *spread =
      report != NULL && find_target(self, MS_MEASURE_SECONDS, &band)
          ? ms_time_spread_dup_note(ms_time_spread(report->win_times, band), band, report->summary)
          : NULL;
  g_autofree char *note =
      timeouts != NULL ? g_strjoin("\n", timeouts, spread, NULL) : g_strdup(spread);
  gtk_label_set_text(self->note, note != NULL ? note : "");
  gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
}

/* Another match-up's details keep their room, so that the page stays scrolled as it is. */
static void hide_details_of_another(MsReportView *self) {
  GtkWidget *details[] = {GTK_WIDGET(self->note), GTK_WIDGET(self->run), self->caveats_section,
                          self->details};
  for (guint i = 0; i < G_N_ELEMENTS(details); i++)
    gtk_widget_set_child_visible(details[i], !self->is_of_another);
}

static void update(MsReportView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  MsLiveState state = ms_live_report_state(self->live);
  const MsReport *report = ms_live_report_result(self->live), *current = current_report(self);
  gtk_widget_set_visible(self->content, state >= MS_LIVE_STALE);
  gtk_widget_set_visible(GTK_WIDGET(self->fault), state == MS_LIVE_FAULT);
  gtk_label_set_text(self->fault, state == MS_LIVE_FAULT ? ms_live_report_failure(self->live) : "");
  self->is_of_another &= report != current;
  hide_details_of_another(self);
  bool dimmed = current == NULL && !self->is_of_another;
  (dimmed ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, "stale");
  gtk_widget_action_set_enabled(widget, "report.watch", current != NULL);
  gtk_widget_action_set_enabled(widget, "report.watch-flipped",
                                current != NULL && current->notable.flipped != MS_NO_FIGHT);
  g_autofree char *status = dup_status(self, current);
  gtk_label_set_text(self->status, status);
  show_caveats(self, report);
  if (report == current || self->is_of_another)
    show_tiles(self, current);
  if (report != current)
    return;
  show_note(self, report);
  show_details(self, report);
}

static void ms_report_view_refresh(MsPanel *panel, MsStale stale) {
  if (stale & MS_STALE_OWN)
    update(MS_REPORT_VIEW(panel));
}

static void on_report_changed(MsReportView *self) {
  ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
}

static void replay(MsReportView *self, guint number) {
  g_signal_emit(self, replay_signal, 0, (guint64)number);
}

static void on_run_picked(MsReportView *self, guint number) {
  if (current_report(self) != NULL)
    replay(self, number);
}

static void watch(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsReportView *self = MS_REPORT_VIEW(widget);
  const MsReport *report = current_report(self);
  if (report == NULL)
    return;
  const char *which = parameter != NULL ? g_variant_get_string(parameter, NULL) : "flipped";
  guint number = g_str_equal(which, "worst")    ? report->notable.worst
                 : g_str_equal(which, "median") ? report->notable.median
                 : g_str_equal(which, "best")   ? report->notable.best
                                                : report->notable.flipped;
  if (number != MS_NO_FIGHT)
    replay(self, number);
}

static void ask(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsReportView *self = MS_REPORT_VIEW(widget);
  ms_workspace_finish_typing(self->workspace);
  const MsMatchup *matchup = ms_live_report_matchup(self->live);
  if (matchup == NULL || !ms_matchup_exists(matchup, ms_workspace_document(self->workspace)))
    return;
  MsAnalysisSubject subject = {self->workspace, matchup, ms_live_report_seed(self->live)};
  if (g_str_equal(action, "report.solve"))
    ms_solve_window_present(widget, &subject);
  else if (g_str_equal(action, "report.sensitivity"))
    ms_sensitivity_window_present(widget, &subject);
  else
    ms_sweep_window_present(widget, &subject);
}

static MsMeasure chart_measure(MsReportView *self, MsChart *chart) {
  return chart == self->seconds_chart ? MS_MEASURE_SECONDS : MS_MEASURE_HP_LEFT;
}

static char *on_describe_bin(MsReportView *self, guint series, guint bin, MsChart *chart) {
  const MsReport *report = current_report(self);
  return report != NULL ? ms_histogram_dup_tooltip(report, chart_measure(self, chart), bin)
                        : g_strdup(_("Fighting…"));
}

static void on_bin_picked(MsReportView *self, guint series, guint bin, MsChart *chart) {
  const MsReport *report = current_report(self);
  if (report != NULL)
    replay(self, ms_report_histogram(report, chart_measure(self, chart))->examples[bin]);
}

static void on_pin_toggled(MsReportView *self) {
  ms_workspace_finish_typing(self->workspace);
  ms_live_report_set_pinned(self->live, gtk_toggle_button_get_active(self->pin));
}

static void on_mapping(MsReportView *self) {
  if (self->live != NULL)
    ms_live_report_set_running(self->live, gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void ms_report_view_dispose(GObject *object) {
  MsReportView *self = MS_REPORT_VIEW(object);
  g_clear_object(&self->live);
  gtk_widget_dispose_template(GTK_WIDGET(self), MS_TYPE_REPORT_VIEW);
  g_clear_pointer(&self->breakdowns, ms_breakdown_sections_free);
  G_OBJECT_CLASS(ms_report_view_parent_class)->dispose(object);
}

static void ms_report_view_class_init(MsReportViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_report_view_dispose;
  MS_PANEL_CLASS(class)->refresh = ms_report_view_refresh;
  replay_signal = g_signal_new("replay", MS_TYPE_REPORT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_UINT64);
  gtk_widget_class_install_action(widget_class, "report.watch", "s", watch);
  gtk_widget_class_install_action(widget_class, "report.watch-flipped", NULL, watch);
  gtk_widget_class_install_action(widget_class, "report.solve", NULL, ask);
  gtk_widget_class_install_action(widget_class, "report.sensitivity", NULL, ask);
  gtk_widget_class_install_action(widget_class, "report.sweep", NULL, ask);

  g_type_ensure(MS_TYPE_CHART);
  g_type_ensure(MS_TYPE_RUN_VIEW);
  g_type_ensure(MS_TYPE_TILE);
  gtk_widget_class_set_css_name(widget_class, "report");
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/report-view.ui");
  gtk_widget_class_bind_template_child(widget_class, MsReportView, content);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, details);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, seconds_section);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, seconds_heading);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, hp_section);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, caveats_section);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, fault);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, note);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, status);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, caveats);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, win_rate);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, seconds);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, hp_left);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, timeouts);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, experience);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, outcomes);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, pin);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, seconds_chart);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, hp_chart);
  gtk_widget_class_bind_template_child(widget_class, MsReportView, run);
  gtk_widget_class_bind_template_callback(widget_class, on_run_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_describe_bin);
  gtk_widget_class_bind_template_callback(widget_class, on_bin_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_pin_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_mapping);
}

static char *dup_picture_title(GtkWidget *widget) {
  MsReportView *self = MS_REPORT_VIEW(widget);
  const MsMatchup *matchup = ms_live_report_matchup(self->live);
  MsDocument *document = ms_workspace_document(self->workspace);
  return matchup != NULL && ms_matchup_exists(matchup, document)
             ? ms_matchup_dup_title(matchup, document)
             : NULL;
}

static void ms_report_view_init(MsReportView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_theme_watch(GTK_WIDGET(self->outcomes));
  GtkWidget *button = ms_picture_button_new(GTK_WIDGET(self), dup_picture_title);
  gtk_menu_button_set_has_frame(GTK_MENU_BUTTON(button), false);
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->pin))), button);
}

GtkWidget *ms_report_view_new(MsWorkspace *workspace) {
  MsReportView *self = g_object_new(MS_TYPE_REPORT_VIEW, "workspace", workspace, NULL);
  self->workspace = workspace;
  self->breakdowns = ms_breakdown_sections_new(GTK_FLOW_BOX(self->details), workspace);
  self->live = ms_live_report_new(ms_workspace_document(workspace));
  g_signal_connect_swapped(self->live, "changed", G_CALLBACK(on_report_changed), self);
  update(self);
  return GTK_WIDGET(self);
}

void ms_report_view_set_matchup(MsReportView *self, const MsMatchup *matchup) {
  bool fights = matchup != NULL && matchup->n_rows > 0 && matchup->kind <= MS_MATCHUP_RUN;
  if (ms_matchup_equal(fights ? matchup : NULL, ms_live_report_matchup(self->live)))
    return;
  ms_live_report_set_matchup(self->live, fights ? matchup : NULL);
  self->is_of_another = true;
  update(self);
}

void ms_report_view_set_seed(MsReportView *self, guint64 seed) {
  ms_live_report_set_seed(self->live, seed);
}
