#include "ui/report/run-view.h"

#include "ui/report/bar-chart.h"
#include "ui/report/figure-tile.h"
#include "ui/widgets/chart.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MAX_STAGE_BARS = 12, MAX_LISTED_DROPS = 12 };
enum { SERIES_SPREAD, SERIES_FAILURES };

struct _MsRunView {
  GtkWidget parent_instance;
  MsRunReport *run;
  GArray *listed_stages; /* guint: the stage of each bar */
  GArray *ringed_steps;  /* guint: the step of each point of SERIES_FAILURES */

  GtkWidget *endings_section, *drops_section;
  GtkWidget *state_sections[MS_N_PARTY_STATES];
  MsChart *charts[MS_N_PARTY_STATES];
  MsBarChart *endings;
  GtkLabel *drops;
};

G_DEFINE_FINAL_TYPE(MsRunView, ms_run_view, GTK_TYPE_WIDGET)

static guint replay_signal;

/* Of a long run, only the stages that end the most are listed. */
static bool is_listed(const MsRunReport *run, guint stage) {
  double share = run->stages[stage].failures.share;
  guint n_ahead = 0;
  for (guint s = 0; s < run->n_stages; s++)
    n_ahead += run->stages[s].failures.share > share ||
               (run->stages[s].failures.share == share && s < stage);
  return run->n_stages <= MAX_STAGE_BARS || (share > 0 && n_ahead < MAX_STAGE_BARS);
}

static char *dup_failures(MsRunFailures failures, double reached) {
  if (failures.share == 0)
    return g_strdup(_("No run ends here."));
  g_autofree char *of_all = ms_percent_dup_text(failures.share);
  g_autofree char *of_these = ms_percent_dup_text(failures.share / reached);
  return g_strdup_printf(_("%s of all runs end here: %s of those that arrive.\nClick to watch one"),
                         of_all, of_these);
}

static void show_endings(MsRunView *self) {
  const MsRunReport *run = self->run;
  gtk_widget_set_visible(self->endings_section, run->steps[run->n_steps - 1].reached < 1);
  ms_bar_chart_reset(self->endings, "%");
  g_array_set_size(self->listed_stages, 0);
  for (guint s = 0; s < run->n_stages; s++) {
    if (!is_listed(run, s))
      continue;
    const MsRunReportStage *stage = &run->stages[s];
    g_autofree char *name = ms_run_stage_dup_name(stage);
    g_autofree char *label = g_strdup_printf("%u. %s", s + 1, name);
    g_autofree char *share = ms_percent_dup_text(stage->failures.share);
    g_autofree char *failures =
        dup_failures(stage->failures, run->steps[stage->first_step].reached);
    g_autofree char *tooltip = g_strjoin("\n", name, failures, NULL);
    bool stands_out = ms_measure_change_stands_out(MS_MEASURE_WIN_RATE, stage->change);
    g_autofree char *change = ms_change_dup_marked(MS_MEASURE_WIN_RATE, stage->change);
    ms_bar_chart_add(self->endings,
                     &(MsRankedBar){label, share, tooltip, stage->failures.share * 100,
                                    .change = stands_out ? change : NULL});
    g_array_append_val(self->listed_stages, s);
  }
}

static MsChartPoint point_of(const MsRunReport *run, guint step, MsPartyState state) {
  MsSpread shown = ms_party_state_shown(state, run->steps[step].party[state]);
  return (MsChartPoint){step, shown.median, shown.low, shown.high};
}

/* A run that gets to a step has been through all before it, so the known points come first. */
static guint count_known_steps(const MsRunReport *run) {
  guint count = 0;
  while (count < run->n_steps && !isnan(run->steps[count].party[MS_PARTY_HP].median))
    count++;
  return count;
}

/* Those that end at least half as many runs as the worst. */
static void list_worst_steps(MsRunView *self) {
  const MsRunReport *run = self->run;
  guint n_known = count_known_steps(run);
  double most = 0;
  for (guint i = 0; i < n_known; i++)
    most = MAX(most, run->steps[i].failures.share);
  g_array_set_size(self->ringed_steps, 0);
  for (guint i = 0; most > 0 && i < n_known; i++)
    if (run->steps[i].failures.share >= most / 2)
      g_array_append_val(self->ringed_steps, i);
}

static void show_state(MsRunView *self, MsPartyState state) {
  const MsRunReport *run = self->run;
  MsChart *chart = self->charts[state];
  gtk_widget_set_visible(self->state_sections[state], ms_run_report_has_state(run, state));
  ms_chart_clear(chart);
  ms_chart_set_axes(chart, &(MsAxis){_("fights won"), .high = run->n_steps - 1, .whole = true},
                    state == MS_PARTY_LEVEL ? &(MsAxis){.whole = true}
                                            : &(MsAxis){.unit = "%", .high = 100});
  g_autofree MsChartPoint *points = g_new(MsChartPoint, run->n_steps);
  guint n_known = count_known_steps(run);
  for (guint i = 0; i < n_known; i++)
    points[i] = point_of(run, i, state);
  ms_chart_add_series(chart, &(MsSeries){MS_SERIES_LINE, MS_INK_ACCENT, points, n_known});
  for (guint i = 0; i < self->ringed_steps->len; i++)
    points[i] = point_of(run, g_array_index(self->ringed_steps, guint, i), state);
  ms_chart_add_series(chart,
                      &(MsSeries){MS_SERIES_RINGS, MS_INK_BAD, points, self->ringed_steps->len});
}

static void show_drops(MsRunView *self, const GArray *drops) {
  gtk_widget_set_visible(self->drops_section, drops->len > 0);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < MIN(drops->len, MAX_LISTED_DROPS); i++) {
    const MsShare *drop = &g_array_index(drops, MsShare, i);
    char mean[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(mean, sizeof mean, drop->mean >= 100 ? "%.0f" : "%.3g", drop->mean);
    g_string_append_printf(text, "%s%s × %s", i > 0 ? "\n" : "", mean, drop->name);
  }
  guint more = drops->len - MIN(drops->len, MAX_LISTED_DROPS);
  if (more > 0)
    g_string_append_printf(text, ngettext("\nand %u rarer item", "\nand %u rarer items", more),
                           more);
  gtk_label_set_text(self->drops, text->str);
}

void ms_run_view_show(MsRunView *self, const MsReport *report) {
  g_clear_pointer(&self->run, ms_run_report_unref);
  gtk_widget_set_visible(GTK_WIDGET(self), report != NULL && report->run != NULL);
  if (report == NULL || report->run == NULL)
    return;
  self->run = ms_run_report_ref(report->run);
  list_worst_steps(self);
  show_endings(self);
  for (MsPartyState state = 0; state < MS_N_PARTY_STATES; state++)
    show_state(self, state);
  show_drops(self, report->summary->drops);
}

static void replay(MsRunView *self, MsRunFailures failures) {
  if (failures.example != MS_NO_FIGHT)
    g_signal_emit(self, replay_signal, 0, failures.example);
}

static void on_stage_picked(MsRunView *self, guint bar) {
  if (self->run != NULL)
    replay(self, self->run->stages[g_array_index(self->listed_stages, guint, bar)].failures);
}

static guint step_of(const MsRunView *self, guint series, guint point) {
  return series == SERIES_FAILURES ? g_array_index(self->ringed_steps, guint, point) : point;
}

static void on_step_picked(MsRunView *self, guint series, guint point) {
  if (self->run != NULL)
    replay(self, self->run->steps[step_of(self, series, point)].failures);
}

static char *on_describe_step(MsRunView *self, guint series, guint point) {
  if (self->run == NULL)
    return NULL;
  guint index = step_of(self, series, point);
  const MsRunStep *step = &self->run->steps[index];
  g_autofree char *name = ms_run_report_dup_step_name(self->run, index);
  GString *text = g_string_new(name);
  for (MsPartyState state = 0; state < MS_N_PARTY_STATES; state++) {
    g_autofree char *value = ms_party_state_dup_text(state, step->party[state]);
    if (ms_run_report_has_state(self->run, state))
      g_string_append_printf(text, "\n%s: %s", ms_party_state_title(state), value);
  }
  g_autofree char *failures = dup_failures(step->failures, step->reached);
  if (index + 1 < self->run->n_steps)
    g_string_append_printf(text, "\n%s", failures);
  return g_string_free(text, false);
}

static void ms_run_view_dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), MS_TYPE_RUN_VIEW);
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL;)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(ms_run_view_parent_class)->dispose(object);
}

static void ms_run_view_finalize(GObject *object) {
  MsRunView *self = MS_RUN_VIEW(object);
  g_clear_pointer(&self->run, ms_run_report_unref);
  g_array_unref(self->listed_stages);
  g_array_unref(self->ringed_steps);
  G_OBJECT_CLASS(ms_run_view_parent_class)->finalize(object);
}

static void bind_state(GtkWidgetClass *widget_class, MsPartyState state, const char *section,
                       const char *chart) {
  gssize offset = (gssize)(state * sizeof(gpointer));
  gtk_widget_class_bind_template_child_full(widget_class, section, false,
                                            G_STRUCT_OFFSET(MsRunView, state_sections) + offset);
  gtk_widget_class_bind_template_child_full(widget_class, chart, false,
                                            G_STRUCT_OFFSET(MsRunView, charts) + offset);
}

static void ms_run_view_class_init(MsRunViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_run_view_dispose;
  G_OBJECT_CLASS(class)->finalize = ms_run_view_finalize;
  replay_signal = g_signal_new("replay", MS_TYPE_RUN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_UINT);
  g_type_ensure(MS_TYPE_CHART);
  g_type_ensure(MS_TYPE_BAR_CHART);
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/run-view.ui");
  bind_state(widget_class, MS_PARTY_HP, "hp_section", "hp");
  bind_state(widget_class, MS_PARTY_MANA, "mana_section", "mana");
  bind_state(widget_class, MS_PARTY_LEVEL, "level_section", "level");
  gtk_widget_class_bind_template_child(widget_class, MsRunView, endings_section);
  gtk_widget_class_bind_template_child(widget_class, MsRunView, endings);
  gtk_widget_class_bind_template_child(widget_class, MsRunView, drops_section);
  gtk_widget_class_bind_template_child(widget_class, MsRunView, drops);
  gtk_widget_class_bind_template_callback(widget_class, on_stage_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_step_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_describe_step);
}

static void ms_run_view_init(MsRunView *self) {
  self->listed_stages = g_array_new(false, false, sizeof(guint));
  self->ringed_steps = g_array_new(false, false, sizeof(guint));
  gtk_widget_init_template(GTK_WIDGET(self));
}
