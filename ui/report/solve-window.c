#include "balance/solve-start.h"
#include "balance/target-band.h"
#include "model/game.h"
#include "ui/report/analysis-window.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/name-drop-down.h"

#include <glib/gi18n.h>

#define MS_TYPE_SOLVE_WINDOW (ms_solve_window_get_type())
G_DECLARE_FINAL_TYPE(MsSolveWindow, ms_solve_window, MS, SOLVE_WINDOW, MsAnalysisWindow)

/* In the order of the drop-down, whose last line is the row's targets. */
static const struct {
  MsMeasure measure;
  double usual, usual_in_turns; /* where the row has no target */
} AIMS[] = {
    {MS_MEASURE_WIN_RATE, 70, 70}, {MS_MEASURE_SECONDS, 12, 5}, {MS_MEASURE_HP_LOST_SHARE, 30, 30}};
enum { AIM_AT_TARGETS = G_N_ELEMENTS(AIMS) };

struct _MsSolveWindow {
  MsAnalysisWindow parent_instance;
  GArray *cells;  /* MsCellId, as listed */
  guint first;    /* the line of the first cell: 1 under a line that says Solve is choosing */
  MsPlace cursor; /* when the window opened */
  bool is_chosen; /* the cell is the cursor's, the designer's choice, or that of an answer */
  bool relisting; /* the drop-downs change, but not by the designer's choice */
  MsSolution *solution;

  GtkDropDown *cell, *aim;
  GtkSpinButton *target;
  GtkLabel *headline, *verdict, *neighbours;
  MsChart *chart;
  GtkButton *apply;
};

G_DEFINE_FINAL_TYPE(MsSolveWindow, ms_solve_window, MS_TYPE_ANALYSIS_WINDOW)

typedef struct {
  MsAnalysisJob job;
  MsCellId cell;
  MsSolvePlan plan;
  GArray *choices;
  MsSolution *solution;
} Job;

static MsCellId chosen_cell(MsSolveWindow *self) {
  if (self->cells->len == 0)
    return (MsCellId){.row = MS_NO_ROW};
  guint line = MAX(gtk_drop_down_get_selected(self->cell), self->first);
  return g_array_index(self->cells, MsCellId, line - self->first);
}

static void select_cell(MsSolveWindow *self, MsCellId cell) {
  for (guint i = 0; i < self->cells->len; i++)
    if (ms_cell_id_equal(cell, g_array_index(self->cells, MsCellId, i)))
      gtk_drop_down_set_selected(self->cell, self->first + i);
}

static void answer(MsAnalysisJob *base, GError **error) {
  Job *job = (Job *)base;
  job->plan.matchup = base->matchup;
  job->plan.seed = base->seed;
  job->plan.column = ms_cell_id_find(job->cell, base->document);
  job->solution = ms_solve(base->document, &job->plan, &base->job.work, error);
}

static void clear_job(MsAnalysisJob *base) {
  g_clear_pointer(&((Job *)base)->solution, ms_solution_free);
  g_clear_pointer(&((Job *)base)->choices, g_array_unref);
}

static MsAnalysisJob *ask(MsAnalysisWindow *analysis, GError **error) {
  MsSolveWindow *self = MS_SOLVE_WINDOW(analysis);
  guint aim = gtk_drop_down_get_selected(self->aim);
  MsMeasure measure = aim < AIM_AT_TARGETS ? AIMS[aim].measure : MS_MEASURE_WIN_RATE;
  Job *job = g_atomic_rc_box_new0(Job);
  *job = (Job){{.answer = answer, .clear = clear_job}, chosen_cell(self)};
  job->choices = self->is_chosen ? NULL : g_array_copy(self->cells);
  job->plan = (MsSolvePlan){
      .row = job->cell.row,
      .measure = measure,
      .target = gtk_spin_button_get_value(self->target) / ms_measure_shown(measure, 1),
      .fights = MS_DEFAULT_FIGHTS,
      .meet_targets = aim == AIM_AT_TARGETS,
      .constant = job->cell.constant,
      .choices = job->choices,
  };
  return &job->job;
}

static MsChartPoint chart_point(MsMeasure measure, const MsSolvePoint *point) {
  return (MsChartPoint){point->value, ms_measure_shown(measure, point->result.value),
                        MAX(ms_measure_shown(measure, point->result.low), 0),
                        ms_measure_shown(measure, point->result.high)};
}

static void show_curve(MsSolveWindow *self) {
  const MsSolution *solution = self->solution;
  MsMeasure measure = solution->measure;
  g_autofree MsChartPoint *points = g_new(MsChartPoint, solution->curve->len);
  for (guint i = 0; i < solution->curve->len; i++)
    points[i] = chart_point(measure, &g_array_index(solution->curve, MsSolvePoint, i));
  MsChartPoint best = chart_point(measure, &solution->answer);
  ms_chart_clear(self->chart);
  ms_chart_set_axes(self->chart, &(MsAxis){solution->label},
                    &(MsAxis){ms_summary_title(solution->before, measure),
                              ms_measure_unit(measure, solution->before->timing),
                              .high = measure == MS_MEASURE_WIN_RATE ? 100 : 0, .from_zero = true});
  if (!solution->meet_targets || solution->aimed_miss != NULL)
    ms_chart_add_guide(self->chart, &(MsGuide){true, ms_measure_shown(measure, solution->target),
                                               -G_MAXDOUBLE, MS_INK_GOOD, _("aim")});
  ms_chart_add_guide(
      self->chart, &(MsGuide){false, solution->start.value, -G_MAXDOUBLE, MS_INK_MUTED, _("now")});
  ms_chart_add_series(self->chart,
                      &(MsSeries){MS_SERIES_LINE, MS_INK_ACCENT, points, solution->curve->len});
  ms_chart_add_series(
      self->chart,
      &(MsSeries){MS_SERIES_RINGS, solution->reached ? MS_INK_GOOD : MS_INK_WARNING, &best, 1});
}

static char *dup_point_text(const MsSolution *solution, const MsSolvePoint *point) {
  MsMeasure measure = solution->measure;
  g_autofree char *value = ms_value_dup_text(MS_NUMBER(point->value));
  g_autofree char *result =
      ms_measure_dup_phrase(measure, solution->before->timing, point->result.value);
  g_autofree char *margin = ms_measure_dup_margin(measure, point->result);
  return g_strchomp(g_strdup_printf(_("%s gives %s %s"), value, result, margin));
}

static char *on_describe(MsSolveWindow *self, guint series, guint index) {
  const MsSolution *solution = self->solution;
  return dup_point_text(solution, series == 0 ? &g_array_index(solution->curve, MsSolvePoint, index)
                                              : &solution->answer);
}

static void show_neighbours(MsSolveWindow *self) {
  const MsSolvePoint *points[] = {&self->solution->below, &self->solution->answer,
                                  &self->solution->above};
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(points); i++) {
    g_autofree char *part = dup_point_text(self->solution, points[i]);
    if (points[i]->fights > 0)
      g_string_append_printf(text, "%s%s", text->len > 0 ? "   ·   " : "", part);
  }
  gtk_label_set_text(self->neighbours, text->str);
}

static void show(MsAnalysisWindow *analysis, MsAnalysisJob *job) {
  MsSolveWindow *self = MS_SOLVE_WINDOW(analysis);
  g_clear_pointer(&self->solution, ms_solution_free);
  const MsSolution *solution = self->solution = g_steal_pointer(&((Job *)job)->solution);
  self->is_chosen = self->relisting = true;
  gtk_string_list_splice(GTK_STRING_LIST(gtk_drop_down_get_model(self->cell)), 0, self->first,
                         NULL);
  self->first = 0;
  select_cell(self, solution->cell);
  self->relisting = false;
  bool differs = solution->answer.value != solution->start.value;
  g_autofree char *now = ms_value_dup_text(MS_NUMBER(solution->start.value));
  g_autofree char *then = ms_value_dup_text(MS_NUMBER(solution->answer.value));
  g_autofree char *headline =
      !solution->reached
          ? g_strdup(solution->meet_targets ? _("This cell alone cannot meet the targets")
                                            : _("Out of reach"))
      : !differs ? g_strdup_printf(_("Leave %s at %s"), solution->label, now)
                 : g_strdup_printf(_("Change %s from %s to %s"), solution->label, now, then);
  g_autofree char *result = ms_solution_dup_text(solution);
  g_autofree char *verdict =
      differs && !g_str_equal(then, solution->text)
          ? g_strdup_printf(_("%s\nThe cell becomes %s"), result, solution->text)
          : g_strdup(result);
  gtk_label_set_text(self->headline, headline);
  gtk_label_set_text(self->verdict, verdict);
  gtk_button_set_label(self->apply,
                       solution->reached || !differs ? _("_Apply") : _("_Apply Nearest"));
  gtk_widget_set_sensitive(GTK_WIDGET(self->apply), differs);
  show_curve(self);
  show_neighbours(self);
}

static void on_apply(MsSolveWindow *self) {
  MsWorkspace *workspace = ms_analysis_window_workspace(MS_ANALYSIS_WINDOW(self));
  MsDocument *document = ms_workspace_document(workspace);
  if (!ms_analysis_window_can_apply(MS_ANALYSIS_WINDOW(self)))
    return;
  MsCellId cell = self->solution->cell;
  MsColumn *column = ms_cell_id_find(cell, document);
  g_autofree char *label = ms_tunable_cell_dup_label(&(MsTunableCell){column, cell.row});
  g_autofree char *step = g_strdup_printf(_("Solve %s"), label);
  MsEdit *edit = ms_edit_begin(document, step);
  ms_edit_set(edit, column, cell.row, self->solution->text);
  if (ms_workspace_commit(workspace, edit)) {
    ms_workspace_show_in_nested(workspace, column, cell.row);
    ms_workspace_tell(workspace, _("Set %s to %s"), label, self->solution->text);
    gtk_window_close(GTK_WINDOW(self));
  }
}

static bool find_band(MsSolveWindow *self, MsMeasure measure, MsBand *band) {
  const MsMatchup *matchup = ms_analysis_window_matchup(MS_ANALYSIS_WINDOW(self));
  MsDocument *document = ms_analysis_window_document(MS_ANALYSIS_WINDOW(self));
  return ms_matchup_target(&(MsMatchup){matchup->kind, matchup->rows, matchup->n_rows}, document,
                           measure, band);
}

static bool is_in_turns(MsSolveWindow *self) {
  return ms_document_timing_uses(ms_analysis_window_document(MS_ANALYSIS_WINDOW(self)),
                                 MS_IN_TURNS);
}

static void list_aims(MsSolveWindow *self) {
  bool is_run = ms_analysis_window_matchup(MS_ANALYSIS_WINDOW(self))->kind == MS_MATCHUP_RUN;
  const char *rounds = is_run ? _("Rounds to clear") : _("Rounds to win");
  const char *seconds = is_run ? _("Time to clear, in seconds") : _("Time to kill, in seconds");
  g_autoptr(GtkStringList) aims = gtk_string_list_new(
      (const char *[]){is_run ? _("Clear rate, in percent") : _("Win rate, in percent"),
                       is_in_turns(self) ? rounds : seconds, _("HP lost, in percent"),
                       _("The row’s targets are met"), NULL});
  gtk_drop_down_set_model(self->aim, G_LIST_MODEL(aims));
}

static void on_cell_changed(MsSolveWindow *self) {
  if (self->relisting)
    return;
  self->is_chosen = gtk_drop_down_get_selected(self->cell) >= self->first;
  ms_analysis_window_restart(MS_ANALYSIS_WINDOW(self));
}

static void on_aim_changed(MsSolveWindow *self) {
  if (self->relisting)
    return;
  guint aim = gtk_drop_down_get_selected(self->aim);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->target)), aim != AIM_AT_TARGETS);
  if (aim != AIM_AT_TARGETS) {
    double usual = is_in_turns(self) ? AIMS[aim].usual_in_turns : AIMS[aim].usual;
    MsBand band = {usual, usual};
    find_band(self, AIMS[aim].measure, &band);
    gtk_spin_button_set_range(
        self->target, 0, ms_measure_is_fraction(AIMS[aim].measure) ? 100 : MS_MAX_FIGHT_SECONDS);
    gtk_spin_button_set_value(self->target, (band.low + band.high) / 2);
  }
  ms_analysis_window_restart(MS_ANALYSIS_WINDOW(self));
}

static bool is_listed(const MsSolveWindow *self, MsCellId cell, guint among) {
  for (guint i = 0; i < among; i++)
    if (ms_cell_id_equal(cell, g_array_index(self->cells, MsCellId, i)))
      return true;
  return false;
}

/* The cursor's cell and its constants, and then all that the fight reads. */
static void list_cells(MsSolveWindow *self) {
  MsDocument *document = ms_analysis_window_document(MS_ANALYSIS_WINDOW(self));
  g_autoptr(GArray) reached = ms_matchup_dup_tunable_cells(
      ms_analysis_window_matchup(MS_ANALYSIS_WINDOW(self)), document, false, NULL);
  if (reached == NULL)
    return;
  ms_solve_sort_cells(reached, ms_analysis_window_matchup(MS_ANALYSIS_WINDOW(self)));
  g_autoptr(GArray) tunables = g_array_new(false, false, sizeof(MsTunableCell));
  MsPlace cursor = self->cursor;
  if (cursor.column != NULL && ms_column_exists(cursor.column) &&
      !ms_column_sets_goal(cursor.column) && ms_row_exists(cursor.table, cursor.row))
    ms_cell_list_tunables(cursor.column, cursor.row, tunables);
  guint n_at_cursor = tunables->len;
  self->is_chosen |= n_at_cursor > 0;
  g_array_append_vals(tunables, reached->data, reached->len);

  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  self->first = !self->is_chosen && tunables->len > 0 &&
                ms_analysis_window_matchup(MS_ANALYSIS_WINDOW(self))->kind == MS_MATCHUP_ENCOUNTER;
  if (self->first > 0)
    gtk_string_list_append(labels, _("Choosing a cell…"));
  g_array_set_size(self->cells, 0);
  for (guint i = 0; i < tunables->len; i++) {
    const MsTunableCell *tunable = &g_array_index(tunables, MsTunableCell, i);
    MsCellId cell = ms_tunable_cell_id(tunable);
    if (i >= n_at_cursor && is_listed(self, cell, n_at_cursor))
      continue;
    g_array_append_val(self->cells, cell);
    gtk_string_list_take(labels, ms_tunable_cell_dup_label(tunable));
  }
  gtk_drop_down_set_model(self->cell, G_LIST_MODEL(labels));
}

/* The labels quote formulas and names, and depend on the timing. The choices stay if they can. */
static void relist(MsSolveWindow *self) {
  MsAnalysisWindow *analysis = MS_ANALYSIS_WINDOW(self);
  if (!ms_matchup_exists(ms_analysis_window_matchup(analysis),
                         ms_analysis_window_document(analysis)))
    return;
  MsCellId chosen = chosen_cell(self);
  guint aim = gtk_drop_down_get_selected(self->aim);
  self->relisting = true;
  list_cells(self);
  list_aims(self);
  gtk_drop_down_set_selected(self->aim, aim);
  if (self->is_chosen)
    select_cell(self, chosen);
  self->relisting = false;
}

void ms_solve_window_present(GtkWidget *owner, const MsAnalysisSubject *subject) {
  MsSolveWindow *self = g_object_new(MS_TYPE_SOLVE_WINDOW, NULL);
  ms_analysis_window_present(MS_ANALYSIS_WINDOW(self), owner, subject);
  self->cursor = ms_workspace_active_cursor(subject->workspace);
  g_signal_connect_object(ms_workspace_document(subject->workspace), "changed", G_CALLBACK(relist),
                          self, G_CONNECT_SWAPPED);
  self->relisting = true;
  list_cells(self);
  self->relisting = false;
  list_aims(self);
  MsBand band;
  bool has_target = false;
  for (guint aim = 0; aim < AIM_AT_TARGETS; aim++)
    has_target |= find_band(self, AIMS[aim].measure, &band);
  gtk_drop_down_set_selected(self->aim, has_target ? AIM_AT_TARGETS : 0);
  on_aim_changed(self);
  gtk_widget_grab_focus(has_target ? GTK_WIDGET(self->cell) : GTK_WIDGET(self->target));
}

static void ms_solve_window_finalize(GObject *object) {
  MsSolveWindow *self = MS_SOLVE_WINDOW(object);
  g_array_unref(self->cells);
  g_clear_pointer(&self->solution, ms_solution_free);
  G_OBJECT_CLASS(ms_solve_window_parent_class)->finalize(object);
}

static void ms_solve_window_class_init(MsSolveWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_solve_window_finalize;
  MS_ANALYSIS_WINDOW_CLASS(class)->ask = ask;
  MS_ANALYSIS_WINDOW_CLASS(class)->show = show;
  g_type_ensure(MS_TYPE_CHART);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/solve-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, cell);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, aim);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, target);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, headline);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, verdict);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, neighbours);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, chart);
  gtk_widget_class_bind_template_child(widget_class, MsSolveWindow, apply);
  gtk_widget_class_bind_template_callback(widget_class, ms_analysis_window_restart);
  gtk_widget_class_bind_template_callback(widget_class, on_aim_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_cell_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_apply);
  gtk_widget_class_bind_template_callback(widget_class, on_describe);
}

static void ms_solve_window_init(MsSolveWindow *self) {
  self->cells = g_array_new(false, false, sizeof(MsCellId));
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_choice_make_searchable(self->cell);
}
