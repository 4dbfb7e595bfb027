/* Ticks per CPU second on one thread, beside the same fight scripted in JavaScript and played in
 * Godot. With the name of a fight, times only that one, and no baseline. With the path of a project
 * and names of its encounters, times those. */
#include "bench/support.h"
#include "fight/combat/combat.h"
#include "fight/fight.h"
#include "fight/samples.h"
#include "snapshot/build.h"
#include "store/project.h"
#include "support/sheets.h"

#include <gio/gio.h>
#include <string.h>
#include <sys/resource.h>

enum { N_ROUNDS = 25, ROUND_MILLISECONDS = 200, N_BUILDS = 2000, N_COUNTED = 20 };

static MsDocument *kiting(void) {
  MsDocument *document = ms_sample_reference();
  ms_test_type(document, "players", "hero", "behaviour", "kiter");
  return document;
}

static MsDocument *crowd_of(const char *each) {
  MsDocument *document = ms_sample_reference();
  for (const char *const *slot = (const char *const[]){"#1", "#2", "#3", "#4", "#5", NULL}; *slot;
       slot++)
    ms_test_type(document, "slots", *slot, "count", each);
  ms_test_type(document, "passives", "slow", "percent", "1");
  ms_test_type(document, "players", "hero", "hp", "100000000");
  return document;
}

static MsDocument *crowd(void) {
  return crowd_of("40");
}

static MsDocument *horde(void) {
  return crowd_of("398");
}

static MsDocument *critical_hits(void) {
  MsDocument *document = ms_sample_reference();
  ms_test_type(document, "rules", "damage", "formula",
               "=amount*if(roll(1, 20) == 20, 2, 1)*100/(100+defender.defense)");
  return document;
}

static MsDocument *individuals(void) {
  MsDocument *document = ms_sample_reference();
  ms_test_type(document, "breeds", "grunt", "speed", "=roll(30, 50)/10");
  ms_test_type(document, "breeds", "grunt", "damage", "=floor(level/2)+roll(2, 6)");
  return document;
}

static const struct {
  const char *name;
  MsDocument *(*make)(void);
  bool beside_script;
} FIGHTS[] = {
    {"reference", ms_sample_reference, true},
    {"party", ms_sample_party},
    {"kiting", kiting, true},
    {"boss", ms_sample_boss, true},
    {"rolled-rule", critical_hits, true},
    {"individuals", individuals, true},
    {"swarm", ms_sample_swarm},
    {"200-monsters", crowd},
    {"1990-monsters", horde},
    {"rounds", ms_sample_rounds},
};

static MsSnapshot *build(MsDocument *document, const char *encounter) {
  g_autoptr(GError) error = NULL;
  MsRow row = ms_test_row(document, "encounters", encounter);
  MsSnapshot *snapshot =
      ms_snapshot_build(document, &(MsMatchup){MS_MATCHUP_ENCOUNTER, &row, 1}, &error);
  g_assert_no_error(error);
  return snapshot;
}

/* How many units live in the average tick. */
static double count_units(MsFight *fight) {
  gint64 units = 0, ticks = 0;
  for (int number = 0; number < N_COUNTED && units < 10000000; number++) {
    for (ms_fight_reset(fight, 1, number); ms_fight_step(fight); ticks++)
      units += fight->sides[MS_SIDE_PLAYERS].n_living + fight->sides[MS_SIDE_MONSTERS].n_living;
  }
  return (double)units / (double)ticks;
}

/* What the shell command prints, run in the folder of the benchmarks; NULL if it fails. */
static char *dup_output(const char *command) {
  g_autofree char *folder =
      g_build_filename(g_getenv("G_TEST_SRCDIR") ?: ".", "tests", "bench", NULL);
  g_autofree char *output = NULL;
  int status = 0;
  bool ran = g_spawn_sync(folder, (char **)(const char *[]){"sh", "-c", command, NULL}, NULL,
                          G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output,
                          NULL, &status, NULL);
  return ran && g_spawn_check_wait_status(status, NULL) ? g_steal_pointer(&output) : NULL;
}

static double number_after(const char *text, const char *label) {
  const char *found = text ? strstr(text, label) : NULL;
  return found ? g_ascii_strtod(found + strlen(label), NULL) : 0;
}

/* In millions of ticks a second; 0 if it did not run. */
static double time_script(void) {
  g_autofree char *output = dup_output("node fight.js 10000");
  double seconds = number_after(output, "\"cpu_seconds\":");
  return seconds > 0 ? number_after(output, "\"ticks\":") / seconds / 1e6 : 0;
}

/* A machine's speed drifts, so each of our rounds is set against the script's run just after it. */
static void print_ratios(double *ratios, double *script_rates) {
  double ratio = ms_bench_median(ratios, N_ROUNDS), least = ratio, most = ratio;
  for (int round = 0; round < N_ROUNDS; round++) {
    least = MIN(least, ratios[round]);
    most = MAX(most, ratios[round]);
  }
  if (isfinite(most))
    g_print("%-14s %8.2f times (%.2f to %.2f) the JavaScript's %.1f M ticks/s\n", "", ratio, least,
            most, ms_bench_median(script_rates, N_ROUNDS));
  else
    g_print("%-14s The JavaScript did not run\n", "");
}

/* Returns millions of ticks a second, or 0 for a fight in turns. */
static double time_fights(const char *name, MsDocument *document, const char *encounter,
                          bool beside_script) {
  g_autoptr(MsSnapshot) snapshot = build(document, encounter);
  g_autoptr(MsFight) fight = ms_fight_new(snapshot);
  double rates[N_ROUNDS], script_rates[N_ROUNDS], ratios[N_ROUNDS], all_ticks = 0, wins = 0;
  guint64 number = 0;
  for (int round = 0; round < N_ROUNDS; round++) {
    double start = ms_bench_now(), ticks = 0;
    int batch = 1;
    do {
      for (int i = 0; i < batch; i++) {
        ms_fight_reset(fight, 1, number++);
        const MsOutcome *outcome = ms_fight_run(fight);
        ticks += outcome->ticks;
        wins += outcome->result == MS_RESULT_WIN;
      }
      batch += ms_bench_now() - start < ROUND_MILLISECONDS / 20.0 ? batch : 0;
    } while (ms_bench_now() - start < ROUND_MILLISECONDS);
    rates[round] = ticks / (ms_bench_now() - start) / 1000;
    all_ticks += ticks;
    script_rates[round] = beside_script ? time_script() : 0;
    ratios[round] = rates[round] / script_rates[round];
  }
  double rate = ms_bench_median(rates, N_ROUNDS), length = all_ticks / (double)number;
  double won = 100 * wins / (double)number;
  if (ms_snapshot_timing(snapshot) != MS_TIMING_REAL_TIME) {
    g_print("%-14s %8.0f fights/s  %9.2f us a fight of %4.1f rounds, %3.0f%% won\n", name,
            1e6 * rate / length, length / rate, ms_seconds(length), won);
    return 0;
  }
  g_print("%-14s %8.2f M ticks/s %9.1f us a fight of %4.0f ticks, %3.0f%% won, %.2f ns a unit's "
          "tick\n",
          name, rate, length / rate, length, won, 1000 / rate / count_units(fight));
  if (beside_script)
    print_ratios(ratios, script_rates);
  return rate;
}

/* Nanoseconds a tick, over one round. */
static double time_round(MsFight *fight, guint64 *number) {
  double start = ms_bench_now(), ticks = 0;
  while (ms_bench_now() - start < ROUND_MILLISECONDS) {
    for (int i = 0; i < N_COUNTED; i++) {
      ms_fight_reset(fight, 1, (*number)++);
      ticks += ms_fight_run(fight)->ticks;
    }
  }
  return (ms_bench_now() - start) * 1e6 / ticks;
}

static MsFight *new_fight(MsDocument *(*make)(void)) {
  g_autoptr(MsDocument) document = make();
  g_autoptr(MsSnapshot) snapshot = build(document, "#1");
  return ms_fight_new(snapshot);
}

static void compare_units(void) {
  g_autoptr(MsFight) party = new_fight(ms_sample_party);
  g_autoptr(MsFight) reference = new_fight(ms_sample_reference);
  double scale = count_units(reference) / count_units(party), ratios[N_ROUNDS];
  guint64 number = 0;
  for (int round = 0; round < N_ROUNDS; round++)
    ratios[round] = scale * time_round(party, &number) / time_round(reference, &number);
  g_print("%-14s %8.2f times the reference's, in alternate rounds\n", "a party's unit",
          ms_bench_median(ratios, N_ROUNDS));
}

static void time_builds(void) {
  g_autoptr(MsDocument) document = ms_sample_reference();
  double start = ms_bench_now();
  for (int i = 0; i < N_BUILDS; i++)
    ms_snapshot_unref(build(document, "#1"));
  g_print("%-14s %8.1f us\n", "snapshot", (ms_bench_now() - start) * 1000 / N_BUILDS);
}

static double children_seconds(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void time_godot(double ours) {
  /* Godot writes into its project, so it gets a copy. */
  double start = children_seconds();
  g_autofree char *engine =
      dup_output("copy=$(mktemp -d) && cp -r godot \"$copy\" && N=200 ARENAS=8 HOME=\"$copy\" "
                 "godot3-server --path \"$copy/godot\" --fixed-fps 60; rm -r \"$copy\"");
  double rate = number_after(engine, "ticks=") / (children_seconds() - start) / 1e6;
  if (rate > 0)
    g_print("%-14s %8.2f M ticks/s, so the reference fight is %.0f times as fast\n", "Godot", rate,
            ours / rate);
  else
    g_print("%-14s did not run\n", "Godot");
}

static void time_project(const char *path, char **encounters) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsDocument) document = ms_project_load(path, NULL, &error);
  g_assert_no_error(error);
  for (; *encounters; encounters++)
    time_fights(*encounters, document, *encounters, false);
}

int main(int argc, char **argv) {
  if (argc > 2) {
    time_project(argv[1], argv + 2);
    return 0;
  }
  for (guint i = 0; i < G_N_ELEMENTS(FIGHTS); i++) {
    if (argc > 1 && strcmp(argv[1], FIGHTS[i].name) != 0)
      continue;
    g_autoptr(MsDocument) document = FIGHTS[i].make();
    double rate = time_fights(FIGHTS[i].name, document, "#1", argc == 1 && FIGHTS[i].beside_script);
    if (argc == 1 && i == 0)
      time_godot(rate);
  }
  if (argc == 1) {
    compare_units();
    time_builds();
  }
  return 0;
}
