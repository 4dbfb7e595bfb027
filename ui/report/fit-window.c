#include "balance/fit.h"
#include "balance/target-band.h"
#include "sheet/range.h"
#include "ui/report/analysis-window.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/long-list.h"
#include "ui/widgets/name-drop-down.h"
#include "ui/widgets/titles.h"

#include <glib/gi18n.h>
#include <math.h>

#define MS_TYPE_FIT_WINDOW (ms_fit_window_get_type())
G_DECLARE_FINAL_TYPE(MsFitWindow, ms_fit_window, MS, FIT_WINDOW, MsAnalysisWindow)

enum { EVERY_ROW, SELECTED_ROWS };
enum { PART_BREEDS, PART_SLOTS, PART_STAGES };
static const MsTableKind PART_TABLES[] = {MS_TABLE_BREEDS, MS_TABLE_SLOTS, MS_TABLE_STAGES};
enum { SERIES_TARGETS, SERIES_BEFORE, SERIES_AFTER, SERIES_UNMET, N_SERIES };

/* One of them is set. */
typedef struct {
  const MsFitRow *row;
  const MsFitChange *change;
  const MsSideEffect *side_effect;
  const MsFollower *follower;
} Line;

struct _MsFitWindow {
  MsAnalysisWindow parent_instance;
  MsTable *table;     /* of the cells */
  MsTable *goals;     /* encounters or runs, if it was opened there; else NULL */
  MsRange *selection; /* in `goals`, or else in `table`; NULL in any other */
  GPtrArray *columns; /* as listed */
  MsFit *fit;
  GArray *measures;             /* that the chart can show, ahead of the fitted columns */
  GPtrArray *plotted[N_SERIES]; /* the MsFitRow of each point */
  GArray *lines;

  GtkWidget *table_box;
  GtkDropDown *table_choice, *first, *second, *scope, *shown;
  GtkLabel *headline;
  MsChart *chart;
  AdwBin *list_place;
  MsLongList *list;
  GtkButton *apply;
};

G_DEFINE_FINAL_TYPE(MsFitWindow, ms_fit_window, MS_TYPE_ANALYSIS_WINDOW)

/* The question */

typedef struct {
  MsAnalysisJob job;
  GArray *cells, *goals;
  MsMatchupKind goal_kind;
  MsFit *fit;
} Job;

static void answer(MsAnalysisJob *base, GError **error) {
  Job *job = (Job *)base;
  MsFitPlan plan = {job->cells, .seed = base->seed, .fights = MS_DEFAULT_FIGHTS, job->goal_kind,
                    job->goals};
  job->fit = ms_fit_run(base->document, &plan, &base->job.work, error);
}

static void clear_job(MsAnalysisJob *base) {
  Job *job = (Job *)base;
  g_array_unref(job->cells);
  g_clear_pointer(&job->goals, g_array_unref);
  g_clear_pointer(&job->fit, ms_fit_free);
}

static void add_cell(GArray *cells, const MsColumn *column, MsRow row) {
  if (!ms_row_exists(ms_column_table(column), row))
    return;
  MsCellId cell = ms_cell_id(column, row);
  g_array_append_val(cells, cell);
}

static void add_cells(MsFitWindow *self, GArray *cells, const MsColumn *column) {
  if (self->goals != NULL || gtk_drop_down_get_selected(self->scope) == EVERY_ROW) {
    for (guint i = 0; i < ms_table_n_rows(self->table); i++)
      add_cell(cells, column, ms_table_row(self->table, i));
    return;
  }
  const MsRange *selection = self->selection;
  bool is_selected = g_ptr_array_find(selection->columns, column, NULL);
  for (guint i = 0; i < selection->rows->len; i++)
    if (!is_selected || ms_range_has(selection, column, ms_range_row(selection, i)))
      add_cell(cells, column, ms_range_row(selection, i));
}

/* NULL for every row. */
static GArray *dup_goals(const MsFitWindow *self) {
  if (self->goals == NULL || gtk_drop_down_get_selected(self->scope) == EVERY_ROW)
    return NULL;
  GArray *goals = g_array_new(false, false, sizeof(MsRow));
  for (guint i = 0; i < self->selection->rows->len; i++)
    if (ms_row_exists(self->goals, ms_range_row(self->selection, i)))
      g_array_append_vals(goals, &ms_range_rows(self->selection)[i], 1);
  return goals;
}

static MsAnalysisJob *ask(MsAnalysisWindow *analysis, GError **error) {
  MsFitWindow *self = MS_FIT_WINDOW(analysis);
  Job *job = g_atomic_rc_box_new0(Job);
  *job = (Job){{.answer = answer, .clear = clear_job},
               g_array_new(false, false, sizeof(MsCellId)),
               dup_goals(self),
               ms_table_matchup_kind(self->goals != NULL ? self->goals : self->table)};
  add_cells(self, job->cells, self->columns->pdata[gtk_drop_down_get_selected(self->first)]);
  if (gtk_drop_down_get_selected(self->second) > 0)
    add_cells(self, job->cells, self->columns->pdata[gtk_drop_down_get_selected(self->second) - 1]);
  return &job->job;
}

/* The chart */

static const MsFitRow *row_at(const MsFitWindow *self, guint index) {
  return &g_array_index(self->fit->rows, MsFitRow, index);
}

static bool levels_differ(const MsFitWindow *self) {
  for (guint i = 1; i < self->fit->rows->len; i++)
    if (islessgreater(row_at(self, i)->level, row_at(self, 0)->level))
      return true;
  return false;
}

static double shown_figure(const MsFitWindow *self, const MsFitState *state, guint shown) {
  if (shown >= self->measures->len)
    return state->values[shown - self->measures->len];
  MsMeasure measure = g_array_index(self->measures, MsMeasure, shown);
  return ms_measure_shown(measure, ms_fit_state_result(state, measure));
}

static MsChartPoint find_point(const MsFitWindow *self, guint series, const MsFitRow *row,
                               guint shown) {
  if (series == SERIES_UNMET && row->verdict != MS_FIT_UNMET)
    return (MsChartPoint){.y = NAN};
  if (series != SERIES_TARGETS)
    return (MsChartPoint){
        .y = shown_figure(self, series == SERIES_BEFORE ? &row->before : &row->after, shown)};
  if (shown >= self->measures->len ||
      !ms_fit_row_has_target(row, g_array_index(self->measures, MsMeasure, shown)))
    return (MsChartPoint){.y = NAN};
  MsBand band = row->bands[g_array_index(self->measures, MsMeasure, shown)];
  return (MsChartPoint){0, (band.low + band.high) / 2, band.low, band.high};
}

static void show_chart(MsFitWindow *self) {
  static const MsSeries LOOKS[N_SERIES] = {{MS_SERIES_RANGES, MS_INK_GOOD},
                                           {MS_SERIES_DOTS, MS_INK_MUTED},
                                           {MS_SERIES_DOTS, MS_INK_ACCENT},
                                           {MS_SERIES_RINGS, MS_INK_BAD}};
  guint shown = gtk_drop_down_get_selected(self->shown);
  if (self->fit == NULL || shown >= self->measures->len + self->fit->n_columns)
    return;
  bool by_level = levels_differ(self);
  ms_chart_clear(self->chart);
  ms_chart_set_axes(
      self->chart,
      &(MsAxis){by_level ? "level" : _("row number"), .whole = true, .tight = !by_level},
      &(MsAxis){
          gtk_string_object_get_string(gtk_drop_down_get_selected_item(self->shown)),
          shown < self->measures->len
              ? ms_measure_unit(g_array_index(self->measures, MsMeasure, shown), self->fit->timing)
              : NULL,
          .from_zero = true});
  g_autofree MsChartPoint *points = g_new(MsChartPoint, self->fit->rows->len);
  for (guint s = 0; s < N_SERIES; s++) {
    MsSeries series = {LOOKS[s].style, LOOKS[s].ink, points};
    g_ptr_array_set_size(self->plotted[s], 0);
    for (guint i = 0; i < self->fit->rows->len; i++) {
      MsChartPoint point = find_point(self, s, row_at(self, i), shown);
      point.x = by_level ? row_at(self, i)->level : row_at(self, i)->number;
      if (isfinite(point.x + point.y)) {
        points[series.n_points++] = point;
        g_ptr_array_add(self->plotted[s], (gpointer)row_at(self, i));
      }
    }
    ms_chart_add_series(self->chart, &series);
  }
}

static char *dup_row_detail(const MsFit *fit, const MsFitRow *row, const char *separator) {
  GString *text = g_string_new(NULL);
  for (guint c = 0; c < fit->n_columns; c++) {
    g_autofree char *values = ms_fit_row_dup_values(row, c);
    g_string_append_printf(text, "%s%s %s", c > 0 ? separator : "", fit->columns[c], values);
  }
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_fit_row_has_target(row, measure)) {
      g_autofree char *results = ms_fit_row_dup_results(row, measure, fit->timing);
      g_string_append_printf(text, "%s%s %s", separator, ms_fit_measure_title(fit, measure),
                             results);
    }
  return g_string_free(text, false);
}

static char *on_describe(MsFitWindow *self, guint series, guint index) {
  const MsFitRow *row = self->plotted[series]->pdata[index];
  g_autofree char *detail = dup_row_detail(self->fit, row, "\n");
  return g_strjoin("\n", row->name, detail, row->reason, NULL);
}

static void go_to(MsFitWindow *self, MsPlace place) {
  if (ms_row_exists(place.table, place.row))
    ms_workspace_go_to(ms_analysis_window_workspace(MS_ANALYSIS_WINDOW(self)), place);
}

static void go_to_row(MsFitWindow *self, const MsFitRow *row) {
  go_to(self,
        (MsPlace){ms_matchup_table(&(MsMatchup){self->fit->kind}, ms_table_document(self->table)),
                  NULL, row->row});
}

static void go_to_cell(MsFitWindow *self, MsCellId cell) {
  MsColumn *column = ms_cell_id_find(cell, ms_table_document(self->table));
  if (column != NULL)
    go_to(self, (MsPlace){ms_column_table(column), column, cell.row});
}

static void on_picked(MsFitWindow *self, guint series, guint index) {
  go_to_row(self, self->plotted[series]->pdata[index]);
}

/* The list */

static void describe_line(GtkWidget *widget, guint index, MsListLine *words) {
  const MsFitWindow *self = MS_FIT_WINDOW(widget);
  if (index >= self->lines->len)
    return;
  Line line = g_array_index(self->lines, Line, index);
  if (line.row != NULL) {
    const MsFitRow *row = line.row;
    g_autofree char *detail = dup_row_detail(self->fit, row, "  ·  ");
    g_autofree char *remarks =
        row->caution != NULL ? g_strjoin("\n", row->caution, row->note, NULL) : g_strdup(row->note);
    words->mark = row->reason != NULL || remarks != NULL ? MS_LINE_WARNING : MS_LINE_PLAIN;
    words->title = g_strdup(row->name);
    words->detail =
        row->reason != NULL ? g_strdup(row->reason) : g_strjoin("\n", detail, remarks, NULL);
    return;
  }
  if (line.follower != NULL) {
    words->title = ms_follower_dup_title(line.follower);
    words->detail = ms_moves_dup_text(line.follower->moves);
    return;
  }
  if (line.side_effect != NULL) {
    words->mark = MS_LINE_WARNING;
    words->title = g_strdup(line.side_effect->name);
    words->detail = g_strdup_printf(_("After this fit, %s"), line.side_effect->reason);
    return;
  }
  const MsFitChange *change = line.change;
  words->title = g_strdup(change->label);
  g_autofree char *texts =
      g_strdup_printf("%s → %s", *change->old_text != '\0' ? change->old_text : _("(blank)"),
                      *change->text != '\0' ? change->text : _("(blank)"));
  words->detail = g_strjoin("  ·  ", texts, change->moves, NULL);
}

static void activate_line(GtkWidget *widget, guint index) {
  MsFitWindow *self = MS_FIT_WINDOW(widget);
  Line line = index < self->lines->len ? g_array_index(self->lines, Line, index) : (Line){0};
  if (line.row != NULL)
    go_to_row(self, line.row);
  else if (line.side_effect != NULL)
    go_to(self,
          (MsPlace){ms_document_table(ms_table_document(self->table), line.side_effect->table),
                    NULL, line.side_effect->row});
  else if (line.change != NULL)
    go_to_cell(self, line.change->cell);
  else if (line.follower != NULL)
    go_to_cell(self, line.follower->first);
}

static void list_rows(MsFitWindow *self, MsFitVerdict verdict, bool with_remark) {
  for (guint i = 0; i < self->fit->rows->len; i++) {
    const MsFitRow *row = row_at(self, i);
    if (row->verdict == verdict && (row->caution != NULL || row->note != NULL) == with_remark)
      g_array_append_vals(self->lines, &(Line){row}, 1);
  }
}

static void list_changes(MsFitWindow *self, bool shared) {
  for (guint i = 0; i < self->fit->changes->len; i++) {
    const MsFitChange *change = &g_array_index(self->fit->changes, MsFitChange, i);
    if (change->is_shared == shared)
      g_array_append_vals(self->lines, &(Line){NULL, change}, 1);
  }
}

static guint count_misses(const MsFitWindow *self, guint shown) {
  MsMeasure measure = g_array_index(self->measures, MsMeasure, shown);
  guint count = 0;
  for (guint i = 0; i < self->fit->rows->len; i++) {
    const MsFitRow *row = row_at(self, i);
    count +=
        ms_fit_row_has_target(row, measure) &&
        ms_band_is_missed(row->bands[measure], measure, ms_fit_state_result(&row->before, measure));
  }
  return count;
}

/* The chart opens on the target that the most rows miss. */
static void list_figures(MsFitWindow *self) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  guint targets = 0;
  for (guint i = 0; i < self->fit->rows->len; i++)
    targets |= row_at(self, i)->targets;
  g_array_set_size(self->measures, 0);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (targets >> measure & 1) {
      g_array_append_val(self->measures, measure);
      gtk_string_list_append(titles, ms_fit_measure_title(self->fit, measure));
    }
  for (guint c = 0; c < self->fit->n_columns; c++)
    gtk_string_list_append(titles, self->fit->columns[c]);
  gtk_drop_down_set_model(self->shown, G_LIST_MODEL(titles));
  guint worst = 0;
  for (guint i = 1; i < self->measures->len; i++)
    if (count_misses(self, i) > count_misses(self, worst))
      worst = i;
  gtk_drop_down_set_selected(self->shown, worst);
}

static void show(MsAnalysisWindow *analysis, MsAnalysisJob *job) {
  MsFitWindow *self = MS_FIT_WINDOW(analysis);
  g_array_set_size(self->lines, 0);
  g_clear_pointer(&self->fit, ms_fit_free);
  self->fit = g_steal_pointer(&((Job *)job)->fit);
  g_autofree char *headline = ms_fit_dup_headline(self->fit);
  gtk_label_set_text(self->headline, headline);
  gtk_widget_set_sensitive(GTK_WIDGET(self->apply), self->fit->changes->len > 0);
  list_rows(self, MS_FIT_UNMET, false);
  for (guint i = 0; i < self->fit->side_effects->len; i++)
    g_array_append_vals(
        self->lines,
        &(Line){.side_effect = &g_array_index(self->fit->side_effects, MsSideEffect, i)}, 1);
  list_changes(self, true);
  list_rows(self, MS_FIT_FITTED, true);
  list_rows(self, MS_FIT_FITTED, false);
  list_changes(self, false);
  for (guint i = 0; i < self->fit->followers->len; i++)
    g_array_append_vals(
        self->lines, &(Line){.follower = &g_array_index(self->fit->followers, MsFollower, i)}, 1);
  ms_long_list_reload(self->list, self->lines->len);
  list_figures(self);
  show_chart(self);
}

/* The cells may be out of sight, so it names the columns that change. */
static char *dup_applied(const MsFit *fit, MsDocument *document) {
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  g_autoptr(GString) names = g_string_new(NULL);
  guint count = fit->changes->len;
  for (guint i = 0; i < count; i++) {
    MsColumn *column = ms_cell_id_find(g_array_index(fit->changes, MsFitChange, i).cell, document);
    if (column == NULL || g_ptr_array_find(columns, column, NULL))
      continue;
    g_string_append_printf(names, "%s%s · %s", columns->len > 0 ? ", " : "",
                           ms_table_name(ms_column_table(column)), ms_column_name(column));
    g_ptr_array_add(columns, column);
  }
  return g_strdup_printf(ngettext("Set %u cell of %s", "Set %u cells of %s", count), count,
                         names->str);
}

static void show_first_change(const MsFit *fit, MsWorkspace *workspace) {
  for (guint i = 0; i < fit->changes->len; i++) {
    MsCellId cell = g_array_index(fit->changes, MsFitChange, i).cell;
    MsColumn *column = ms_cell_id_find(cell, ms_workspace_document(workspace));
    if (column != NULL && ms_workspace_show_in_nested(workspace, column, cell.row))
      return;
  }
}

static void on_apply(MsFitWindow *self) {
  MsWorkspace *workspace = ms_analysis_window_workspace(MS_ANALYSIS_WINDOW(self));
  if (!ms_analysis_window_can_apply(MS_ANALYSIS_WINDOW(self)))
    return;
  g_autofree char *columns = g_strjoin(", ", self->fit->columns[0], self->fit->columns[1], NULL);
  g_autofree char *step = g_strdup_printf(_("Fit %s"), columns);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(workspace), step);
  ms_edit_apply_fit(edit, self->fit);
  g_autofree char *applied = dup_applied(self->fit, ms_workspace_document(workspace));
  if (ms_workspace_commit(workspace, edit)) {
    show_first_change(self->fit, workspace);
    ms_workspace_tell(workspace, "%s", applied);
    gtk_window_close(GTK_WINDOW(self));
  }
}

/* Opening */

static bool has_cells_to_fit(const MsTable *table) {
  for (guint i = 0; table != NULL && i < ms_table_n_columns(table); i++)
    if (ms_column_can_be_fitted(ms_table_column(table, i)))
      return true;
  return false;
}

static MsTable *table_of(const MsFitWindow *self, guint choice) {
  return ms_document_table(ms_table_document(self->goals), PART_TABLES[choice]);
}

/* An encounter's or a run's numbers are in its parts. */
static void choose_table(MsFitWindow *self, MsWorkspace *workspace) {
  MsTable *shown = ms_view_table(ms_workspace_view(workspace));
  MsTable *breeds = ms_document_table(ms_workspace_document(workspace), MS_TABLE_BREEDS);
  MsMatchupKind kind = ms_table_matchup_kind(shown);
  self->table = has_cells_to_fit(shown) ? shown : breeds;
  if (self->table == shown)
    self->selection = ms_range_new_selected(ms_workspace_view(workspace));
  gtk_widget_set_visible(self->table_box, kind != MS_MATCHUP_BREEDS);
  if (kind == MS_MATCHUP_BREEDS)
    return;
  self->goals = shown;
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (guint i = 0; i <= (kind == MS_MATCHUP_RUN ? PART_STAGES : PART_SLOTS); i++)
    gtk_string_list_append(titles, ms_table_title(table_of(self, i)));
  gtk_drop_down_set_model(self->table_choice, G_LIST_MODEL(titles));
  MsTableKind usual = ms_fit_usual_parts(ms_workspace_document(workspace), kind);
  for (guint i = 0; i < G_N_ELEMENTS(PART_TABLES); i++)
    if (PART_TABLES[i] == usual)
      gtk_drop_down_set_selected(self->table_choice, i);
}

/* The selected ones, unless whole rows are; else the usual ones. The cursor has to be somewhere, so
 * a lone cell chooses only a usual column. Returns whether the selection is of cells to fit. */
static bool choose_columns(MsFitWindow *self) {
  g_autoptr(GArray) selected = g_array_new(false, false, sizeof(guint));
  g_autoptr(GArray) usual = g_array_new(false, false, sizeof(guint));
  for (guint i = 0; i < self->columns->len; i++) {
    const MsColumn *column = self->columns->pdata[i];
    const char *name = ms_column_name(column);
    if (self->selection != NULL && g_ptr_array_find(self->selection->columns, column, NULL) &&
        !g_str_has_suffix(name, "level"))
      g_array_append_val(selected, i);
    if (ms_column_is_usually_fitted(column))
      g_array_append_val(usual, i);
  }
  bool is_selected = selected->len > 0 && selected->len <= MS_MAX_FIT_COLUMNS;
  bool is_stray = self->selection != NULL && self->selection->rows->len == 1 &&
                  self->selection->columns->len == 1 && usual->len > 0 &&
                  !ms_column_is_usually_fitted(self->selection->columns->pdata[0]);
  const GArray *chosen = is_selected && !is_stray ? selected : usual;
  gtk_drop_down_set_selected(self->first, chosen->len > 0 ? g_array_index(chosen, guint, 0) : 0);
  gtk_drop_down_set_selected(
      self->second, chosen->len > 1 ? g_array_index(chosen, guint, chosen->len - 1) + 1 : 0);
  return is_selected;
}

/* Returns as choose_columns() does. */
static bool list_columns(MsFitWindow *self) {
  g_ptr_array_set_size(self->columns, 0);
  g_autoptr(GtkStringList) first = gtk_string_list_new(NULL);
  g_autoptr(GtkStringList) second = gtk_string_list_new((const char *[]){_("No other"), NULL});
  for (guint i = 0; i < ms_table_n_columns(self->table); i++) {
    MsColumn *column = ms_table_column(self->table, i);
    if (!ms_column_can_be_fitted(column))
      continue;
    g_ptr_array_add(self->columns, column);
    gtk_string_list_append(first, ms_column_name(column));
    gtk_string_list_append(second, ms_column_name(column));
  }
  gtk_drop_down_set_model(self->first, G_LIST_MODEL(first));
  gtk_drop_down_set_model(self->second, G_LIST_MODEL(second));
  return choose_columns(self);
}

static void on_table_chosen(MsFitWindow *self) {
  guint choice = gtk_drop_down_get_selected(self->table_choice);
  if (choice >= G_N_ELEMENTS(PART_TABLES))
    return;
  self->table = table_of(self, choice);
  list_columns(self);
  ms_analysis_window_restart(MS_ANALYSIS_WINDOW(self));
}

/* Enter may have taken the cursor from a new target to a row without one. */
static bool starts_on_target(const MsFitWindow *self) {
  const MsRange *selection = self->selection;
  if (selection == NULL || selection->rows->len == 0 || selection->columns->len == 0)
    return false;
  const MsColumn *column = selection->columns->pdata[0];
  MsRow row = ms_range_row(selection, 0);
  return g_str_has_prefix(ms_column_name(column), "target_") &&
         ms_row_has_target(ms_column_table(column), row);
}

static void list_choices(MsFitWindow *self) {
  bool has_cells = list_columns(self) || starts_on_target(self) ||
                   (self->goals != NULL && ms_table_kind(self->goals) == MS_TABLE_RUNS);
  g_autoptr(GtkStringList) scopes = gtk_string_list_new((const char *[]){_("Every row"), NULL});
  guint count = self->selection != NULL ? self->selection->rows->len : 0;
  if (count > 0)
    gtk_string_list_take(
        scopes, g_strdup_printf(ngettext("%u selected row", "%u selected rows", count), count));
  gtk_drop_down_set_model(self->scope, G_LIST_MODEL(scopes));
  gtk_drop_down_set_selected(self->scope, count > (has_cells ? 0 : 1) ? SELECTED_ROWS : EVERY_ROW);
}

void ms_fit_window_present(GtkWidget *owner, MsWorkspace *workspace) {
  MsFitWindow *self = g_object_new(MS_TYPE_FIT_WINDOW, NULL);
  choose_table(self, workspace);
  list_choices(self);
  ms_analysis_window_present(MS_ANALYSIS_WINDOW(self), owner,
                             &(MsAnalysisSubject){workspace, &(MsMatchup){0}, 1});
  ms_analysis_window_set_subtitle(MS_ANALYSIS_WINDOW(self),
                                  ms_table_title(self->goals != NULL ? self->goals : self->table));
}

static void ms_fit_window_finalize(GObject *object) {
  MsFitWindow *self = MS_FIT_WINDOW(object);
  g_clear_pointer(&self->selection, ms_range_free);
  g_clear_pointer(&self->fit, ms_fit_free);
  g_ptr_array_unref(self->columns);
  g_array_unref(self->measures);
  g_array_unref(self->lines);
  for (guint s = 0; s < N_SERIES; s++)
    g_ptr_array_unref(self->plotted[s]);
  G_OBJECT_CLASS(ms_fit_window_parent_class)->finalize(object);
}

static void ms_fit_window_class_init(MsFitWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_fit_window_finalize;
  MS_ANALYSIS_WINDOW_CLASS(class)->ask = ask;
  MS_ANALYSIS_WINDOW_CLASS(class)->show = show;
  g_type_ensure(MS_TYPE_CHART);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/fit-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, table_box);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, table_choice);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, first);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, second);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, scope);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, shown);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, headline);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, chart);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, list_place);
  gtk_widget_class_bind_template_child(widget_class, MsFitWindow, apply);
  gtk_widget_class_bind_template_callback(widget_class, ms_analysis_window_restart);
  gtk_widget_class_bind_template_callback(widget_class, show_chart);
  gtk_widget_class_bind_template_callback(widget_class, on_apply);
  gtk_widget_class_bind_template_callback(widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_describe);
  gtk_widget_class_bind_template_callback(widget_class, on_picked);
}

static void ms_fit_window_init(MsFitWindow *self) {
  static const MsLineSource source = {true, describe_line, activate_line, .wraps = true};
  self->columns = g_ptr_array_new();
  self->measures = g_array_new(false, false, sizeof(MsMeasure));
  self->lines = g_array_new(false, false, sizeof(Line));
  for (guint s = 0; s < N_SERIES; s++)
    self->plotted[s] = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  self->list = MS_LONG_LIST(ms_long_list_new(GTK_WIDGET(self), &source, _("Changes")));
  ms_long_list_set_empty_text(self->list, _("Nothing needs to change."));
  adw_bin_set_child(self->list_place, GTK_WIDGET(self->list));
  ms_choice_make_searchable(self->first);
  ms_choice_make_searchable(self->second);
}
