/* Which rows a fit is for, and which cells are scaled for each. */
#include "balance/fitting-private.h"

#include "balance/target-band.h"
#include "model/game.h"

#include <glib/gi18n.h>
#include <math.h>

static void clear_task(gpointer data) {
  for (guint c = 0; c < MS_MAX_FIT_COLUMNS; c++) {
    g_array_unref(((MsFitTask *)data)->shown[c]);
    g_array_unref(((MsFitTask *)data)->parts[c]);
    g_array_unref(((MsFitTask *)data)->cells[c]);
  }
}

static MsTable *table_with_targets(MsTable *table) {
  const MsColumn *owner = ms_table_role_column(table, MS_ROLE_OWNER);
  return owner != NULL ? ms_column_target(owner) : table;
}

bool ms_column_can_be_fitted(const MsColumn *column) {
  MsType type = ms_column_spec(column)->type;
  MsTable *table = ms_column_table(column);
  return (type == MS_TYPE_INT || type == MS_TYPE_NUMBER || type == MS_TYPE_ROLL) &&
         ms_table_has_targets(table_with_targets(table)) &&
         ms_table_kind(table) != MS_TABLE_DROPS &&
         ms_document_timing_uses(ms_table_document(table), ms_column_spec(column)->timings);
}

bool ms_column_is_usually_fitted(const MsColumn *column) {
  static const char *const OTHER_WORDS[] = {"atk",   "attack", "str", "strength",
                                            "power", "공격력", NULL};
  const char *name = ms_column_name(column);
  const MsColumn *damage = ms_table_builtin_column(ms_column_table(column), "damage");
  if (ms_column_is_users(column) && damage != NULL && ms_column_n_filled(damage) == 0)
    return g_strv_contains(OTHER_WORDS, name);
  return g_strv_contains(
      (const char *const[]){"hp", "hp_scale", "damage", "damage_scale", "rest", NULL}, name);
}

MsTableKind ms_fit_usual_parts(MsDocument *document, MsMatchupKind goals) {
  if (goals == MS_MATCHUP_RUN &&
      ms_target_is_possible(ms_document_table(document, MS_TABLE_ENCOUNTERS)))
    return MS_TABLE_STAGES;
  return ms_target_is_possible(ms_document_table(document, MS_TABLE_BREEDS)) ? MS_TABLE_SLOTS
                                                                             : MS_TABLE_BREEDS;
}

static bool refuse(GError **error, const char *message) {
  g_set_error_literal(error, MS_ERROR, MS_ERROR_INVALID, message);
  return false;
}

/* An empty table usually leaves the encounters or runs with nobody to fight, which says more. */
static bool refuse_without_cells(MsDocument *document, const MsFitPlan *plan, GError **error) {
  MsMatchup matchup = {plan->goal_kind, .n_rows = 1};
  g_autoptr(GArray) goals = ms_target_dup_rows(ms_matchup_table(&matchup, document));
  const GArray *rows = plan->goals != NULL ? plan->goals : goals;
  for (guint i = 0; matchup.kind != MS_MATCHUP_BREEDS && i < rows->len; i++) {
    matchup.rows = &g_array_index(rows, MsRow, i);
    g_autoptr(MsSnapshot) fight = ms_snapshot_build(document, &matchup, error);
    if (fight == NULL)
      return false;
  }
  return refuse(error, _("There are no cells to fit."));
}

static bool find_columns(MsFitting *fitting, const MsFitPlan *plan, GError **error) {
  const GArray *cells = plan->cells;
  MsFitSetup *setup = &fitting->setup;
  for (guint i = 0; i < cells->len; i++) {
    MsColumn *column = ms_cell_id_find(g_array_index(cells, MsCellId, i), setup->document);
    if (column == NULL || column == setup->columns[0] || column == setup->columns[1])
      continue;
    if (!ms_column_can_be_fitted(column)) {
      g_set_error(
          error, MS_ERROR, MS_ERROR_INVALID,
          _("“%s” cannot be fitted. Choose numbers in rows that have targets, such as the hp of breeds, or in the slots of encounters."),
          ms_column_name(column));
      return false;
    }
    if (setup->n_columns == MS_MAX_FIT_COLUMNS)
      return refuse(error, _("Fit changes one or two columns, such as hp and damage."));
    setup->columns[setup->n_columns++] = column;
    if (g_str_has_prefix(ms_column_name(column), "hp") && setup->n_columns > 1) {
      setup->columns[1] = setup->columns[0];
      setup->columns[0] = column;
    }
  }
  if (setup->n_columns == 0)
    return refuse_without_cells(setup->document, plan, error);
  fitting->table = ms_column_table(setup->columns[0]);
  return true;
}

static void choose_cells(MsFitting *fitting, const GArray *cells) {
  const MsTable *table = fitting->table;
  for (guint c = 0; c < fitting->setup.n_columns; c++) {
    bool *chosen = fitting->chosen[c] = ms_rows_dup_mask(table, NULL, 0);
    fitting->shared[c] = ms_rows_dup_mask(table, NULL, 0);
    for (guint i = 0; i < cells->len; i++) {
      MsCellId cell = g_array_index(cells, MsCellId, i);
      if (cell.column != ms_column_id(fitting->setup.columns[c]) || !ms_row_exists(table, cell.row))
        continue;
      guint n_below = 0;
      const MsRow *below = ms_row_is_abstract(table, cell.row)
                               ? ms_row_descendants(table, cell.row, &n_below)
                               : NULL;
      for (guint b = 0; b < n_below; b++)
        chosen[below[b]] = true;
      chosen[cell.row] = true;
    }
  }
}

MsFitRow ms_fit_row_with_targets(const MsTable *table, MsRow row) {
  MsFitRow found = {row};
  for (MsMeasure measure = 0; !ms_row_is_abstract(table, row) && measure < MS_N_MEASURES; measure++)
    found.targets |= (guint)ms_target_band(table, row, measure, &found.bands[measure]) << measure;
  return found;
}

/* Adds the rows of `table` that make up this row of `whole`: a run has stages, which name
 * encounters, which have slots, which name breeds. */
static void add_parts(const MsTable *table, const MsTable *whole, MsRow row, GArray *parts,
                      GHashTable *seen) {
  if (whole == table) {
    if (g_hash_table_add(seen, GUINT_TO_POINTER(row)))
      g_array_append_val(parts, row);
    return;
  }
  bool is_run = ms_table_kind(whole) == MS_TABLE_RUNS;
  const MsTable *owned =
      ms_document_table(ms_table_document(whole), is_run ? MS_TABLE_STAGES : MS_TABLE_SLOTS);
  const MsColumn *reference = ms_table_builtin_column(owned, is_run ? "encounter" : "breed");
  guint count = 0;
  const MsRow *rows = ms_table_owned_rows(owned, row, &count);
  for (guint i = 0; i < count; i++) {
    MsValue named = ms_cell_value(reference, rows[i]);
    if (owned == table)
      add_parts(table, owned, rows[i], parts, seen);
    else if (named.kind == MS_VALUE_TEXT)
      add_parts(table, ms_column_target(reference), named.index, parts, seen);
  }
}

GArray *ms_fitting_dup_breeds(const MsFitting *fitting, MsRow row) {
  GArray *breeds = g_array_new(false, false, sizeof(MsRow));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  add_parts(ms_document_table(fitting->setup.document, MS_TABLE_BREEDS), fitting->targets, row,
            breeds, seen);
  return breeds;
}

static guint count_cells(GArray *const *cells) {
  return cells[0]->len + cells[1]->len;
}

/* The rest after a run's last fight changes nothing but the hp that it ends with. */
static bool rests_after_the_end(const MsColumn *column, MsRow stage, const MsFitRow *run) {
  const MsTable *stages = ms_column_table(column);
  if (ms_table_kind(stages) != MS_TABLE_STAGES ||
      column != ms_table_builtin_column(stages, "rest") ||
      ms_fit_row_has_target(run, MS_MEASURE_HP_LOST_SHARE))
    return false;
  guint count = 0;
  const MsRow *rows = ms_table_owned_rows(stages, run->row, &count);
  double fights_from_here = 0;
  while (count-- > 0 && fights_from_here <= 1) {
    double fights = 1;
    ms_value_get_number(ms_cell_value(ms_table_builtin_column(stages, "count"), rows[count]),
                        &fights);
    fights_from_here += fights;
    if (rows[count] == stage)
      break;
  }
  return fights_from_here <= 1;
}

/* No factor moves a 0. A breed's hp cannot stay there, since it could not fight. */
static bool stays_zero(const MsColumn *column, MsRow row, const MsFitRow *whole) {
  double value = 1;
  return ms_value_get_number(ms_cell_value(column, row), &value) && value == 0 &&
         !g_str_equal(ms_column_name(column), "hp");
}

typedef bool (*CellTest)(const MsColumn *column, MsRow row, const MsFitRow *whole);

/* Takes out the rows that pass the test, unless that would leave none. */
static void spare(const MsColumn *column, GArray *rows, const MsFitRow *whole, CellTest test) {
  guint n_kept = 0;
  for (guint i = 0; i < rows->len; i++)
    if (!test(column, g_array_index(rows, MsRow, i), whole))
      g_array_index(rows, MsRow, n_kept++) = g_array_index(rows, MsRow, i);
  if (n_kept > 0)
    g_array_set_size(rows, n_kept);
}

static bool is_every_row_chosen(const MsFitting *fitting) {
  for (guint i = 0; i < ms_table_n_rows(fitting->table); i++)
    if (!fitting->chosen[0][ms_table_row(fitting->table, i)])
      return false;
  return true;
}

/* A row without any parts is kept, so that the fit says why it cannot fight. */
static void add_task(MsFitting *fitting, MsFit *fit, MsRow row) {
  MsFitRow found = ms_fit_row_with_targets(fitting->targets, row);
  if (found.targets == 0)
    return;
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(MsRow));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  add_parts(fitting->table, fitting->targets, row, parts, seen);
  MsFitTask task = {0};
  for (guint c = 0; c < MS_MAX_FIT_COLUMNS; c++) {
    task.parts[c] = g_array_new(false, false, sizeof(MsRow));
    task.cells[c] = g_array_new(false, false, sizeof(MsRow));
    for (guint i = 0; c < fitting->setup.n_columns && i < parts->len; i++)
      if (fitting->chosen[c][g_array_index(parts, MsRow, i)])
        g_array_append_val(task.parts[c], g_array_index(parts, MsRow, i));
    spare(fitting->setup.columns[c], task.parts[c], &found, rests_after_the_end);
    spare(fitting->setup.columns[c], task.parts[c], &found, stays_zero);
    task.shown[c] = g_array_copy(task.parts[c]);
  }
  if (count_cells(task.parts) == 0 && (parts->len > 0 || !is_every_row_chosen(fitting))) {
    clear_task(&task);
    return;
  }
  found.name = ms_row_dup_label(fitting->targets, row);
  found.number = ms_row_position(fitting->targets, row) + 1;
  g_array_append_val(fit->rows, found);
  g_array_append_val(fitting->tasks, task);
}

/* Giving each cell to one row */

static int compare_claims(gconstpointer a, gconstpointer b) {
  const MsFitTask *first = a, *second = b;
  int more = (int)count_cells(first->parts) - (int)count_cells(second->parts);
  return more != 0 ? more : second->met_before - first->met_before;
}

/* The row with the fewest cells has the least choice, so it comes first: slimes alone settle the
 * slime, and slimes with a wolf then settle the wolf. */
static void order_claims(const MsFitting *fitting) {
  for (guint i = 0; i < fitting->tasks->len; i++) {
    MsFitTask *task = &g_array_index(fitting->tasks, MsFitTask, i);
    g_autoptr(MsFitSearch) search = ms_fit_task_search(fitting, task);
    task->met_before = ms_fit_search_suits(search, MS_FIT_PRESENT_VALUES);
  }
  g_array_sort(fitting->tasks, compare_claims);
}

/* A breed's own, or those of a slot's encounter. */
static bool has_own_targets(const MsTable *table, MsRow row) {
  const MsColumn *owner = ms_table_role_column(table, MS_ROLE_OWNER);
  if (owner == NULL)
    return ms_fit_row_with_targets(table, row).targets != 0;
  return has_own_targets(ms_column_target(owner), ms_cell_value(owner, row).index);
}

static bool claim(const MsFitting *fitting, MsFitTask *task, bool spare_targets) {
  bool claimed = false;
  for (guint c = 0; c < MS_MAX_FIT_COLUMNS; c++)
    for (guint i = 0; i < task->parts[c]->len; i++) {
      MsRow row = g_array_index(task->parts[c], MsRow, i);
      if ((fitting->task_of[row] != NULL && fitting->task_of[row] != task) ||
          (spare_targets && has_own_targets(fitting->table, row)))
        continue;
      fitting->task_of[row] = task;
      g_array_append_val(task->cells[c], row);
      claimed = true;
    }
  return claimed;
}

static bool inherits_from_any(const MsColumn *column, MsRow row, const GArray *rows) {
  while (true) {
    MsSource source = ms_cell_source(column, row);
    if (source.holder == row &&
        (source.formula == NULL || !ms_formula_uses_inherited(source.formula)))
      return false;
    row = ms_row_parent(ms_column_table(column), row);
    if (row == MS_NO_ROW)
      return false;
    for (guint i = 0; i < rows->len; i++)
      if (g_array_index(rows, MsRow, i) == row)
        return true;
  }
}

/* A child of a scaled row is scaled with it, and must not get the factor twice. */
static void drop_heirs(const MsColumn *column, GArray *rows) {
  for (guint i = rows->len; i-- > 0;)
    if (inherits_from_any(column, g_array_index(rows, MsRow, i), rows))
      g_array_remove_index(rows, i);
}

static void give_cells(MsFitting *fitting) {
  if (fitting->shares_cells)
    order_claims(fitting);
  fitting->task_of = g_new0(MsFitTask *, ms_table_row_limit(fitting->table) + 1);
  for (guint i = 0; i < fitting->tasks->len; i++) {
    MsFitTask *task = &g_array_index(fitting->tasks, MsFitTask, i);
    if (!fitting->shares_cells || !claim(fitting, task, true))
      claim(fitting, task, false);
    for (guint c = 0; fitting->shares_cells && c < fitting->setup.n_columns; c++) {
      drop_heirs(fitting->setup.columns[c], task->cells[c]);
      drop_heirs(fitting->setup.columns[c], task->parts[c]);
    }
  }
}

static bool refuse_without_targets(const MsFitting *fitting, GError **error) {
  for (MsMatchup whole = {fitting->setup.matchup.kind + 1}; whole.kind <= MS_MATCHUP_RUN;
       whole.kind++) {
    const MsTable *table = ms_matchup_table(&whole, fitting->setup.document);
    if (!ms_target_is_possible(table) || ms_target_is_possible(fitting->targets))
      continue;
    g_set_error(
        error, MS_ERROR, MS_ERROR_INVALID,
        _("None of these rows has a target. To meet those of “%s”, open Fit on that sheet, or give the command --for %s."),
        ms_table_name(table), ms_table_name(table));
    return false;
  }
  return refuse(
      error,
      _("None of these rows has a target. Fill in target_seconds, target_hp_lost or target_win first."));
}

bool ms_fitting_list_tasks(MsFitting *fitting, const MsFitPlan *plan, MsFit *fit, GError **error) {
  if (!find_columns(fitting, plan, error))
    return false;
  MsTable *own = table_with_targets(fitting->table);
  if (plan->goal_kind == MS_MATCHUP_ENCOUNTER && ms_table_kind(own) == MS_TABLE_RUNS)
    return refuse(error, _("A run’s cells play no part in an encounter."));
  fitting->setup.matchup.kind = MAX(plan->goal_kind, ms_table_matchup_kind(own));
  fitting->targets = ms_matchup_table(&fitting->setup.matchup, fitting->setup.document);
  fitting->shares_cells = fitting->targets != own;
  choose_cells(fitting, plan->cells);

  const MsTable *targets = fitting->targets;
  g_autofree bool *is_goal =
      plan->goals != NULL
          ? ms_rows_dup_mask(targets, (const MsRow *)plan->goals->data, plan->goals->len)
          : NULL;
  fitting->tasks = g_array_new(false, false, sizeof(MsFitTask));
  g_array_set_clear_func(fitting->tasks, clear_task);
  const MsRow *order = ms_table_role_column(targets, MS_ROLE_PARENT) != NULL
                           ? ms_table_family_order(targets)
                           : ms_table_rows(targets);
  for (guint i = 0; i < ms_table_n_rows(targets); i++)
    if (is_goal == NULL || is_goal[order[i]])
      add_task(fitting, fit, order[i]);
  for (guint i = 0; i < fitting->tasks->len; i++)
    g_array_index(fitting->tasks, MsFitTask, i).row = &g_array_index(fit->rows, MsFitRow, i);
  give_cells(fitting);
  return fitting->tasks->len > 0 || refuse_without_targets(fitting, error);
}
