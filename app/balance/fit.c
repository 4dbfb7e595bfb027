/* Each row that misses is first solved by itself, without typing anything. Those answers suggest a
 * factor for each cell that the rows inherit. Then the rows that still miss are settled, parents
 * first. */
#include "balance/fitting-private.h"

#include "model/game.h"

#include <glib/gi18n.h>
#include <math.h>

/* A row's fight may read another row that is fitted later, so rows are looked at again. */
enum { MAX_PASSES = 3 };

/* Progress is counted in fights, whose number is not known beforehand. So a row's turn counts as
 * far more than it can take, and as more where it usually takes longer. */
static const gint64 SEARCHING = (gint64)1 << 32, SETTLING = (gint64)1 << 33;

static void clear_fitting(MsFitting *fitting) {
  g_clear_object(&fitting->setup.document);
  for (guint c = 0; c < MS_MAX_FIT_COLUMNS; c++) {
    g_free(fitting->chosen[c]);
    g_free(fitting->shared[c]);
  }
  g_clear_pointer(&fitting->tasks, g_array_unref);
  g_free(fitting->task_of);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsFitting, clear_fitting)

/* A state's values are those of all the row's cells, whichever row they are scaled for. */
static bool judge(const MsFitting *fitting, const MsFitTask *task, MsFitSearch *search,
                  MsFitState *state) {
  bool meets = ms_fit_search_judge(search, state, &task->row->reason);
  for (guint c = 0; c < fitting->setup.n_columns; c++) {
    g_autoptr(MsFitCells) cells = ms_fit_cells_new(fitting->setup.columns[c], task->shown[c]);
    state->values[c] = ms_fit_cells_value(cells);
    state->extents[c] = ms_fit_cells_extent(cells);
  }
  return meets;
}

static void solve_alone(const MsFitting *fitting, MsFitTask *task) {
  g_autoptr(MsFitSearch) search = ms_fit_task_search(fitting, task);
  MsFitRow *row = task->row;
  task->hash = ms_fit_search_hash(search);
  task->meets = task->met_before = ms_fit_search_meets(search);
  for (guint c = 0; c < fitting->setup.n_columns; c++) {
    g_autoptr(MsFitCells) cells = ms_fit_cells_new(fitting->setup.columns[c], task->cells[c]);
    task->wanted[c] = ms_fit_cells_value(cells);
    task->own_factors[c] = ms_fit_cells_own_factor(cells);
  }
  if (task->met_before)
    judge(fitting, task, search, &row->after);
  else
    task->is_solved = ms_fit_search_find(search, task->wanted);
  judge(fitting, task, search, &row->before);
}

/* The rows' own cells */

static const MsFitTask *find_upset_task(const MsFitting *fitting) {
  for (guint i = 0; i < fitting->tasks->len; i++) {
    const MsFitTask *task = &g_array_index(fitting->tasks, MsFitTask, i);
    g_autoptr(MsFitSearch) search = task->meets ? ms_fit_task_search(fitting, task) : NULL;
    if (search != NULL && ms_fit_search_hash(search) != task->hash &&
        !ms_fit_search_suits(search, MS_FIT_PRESENT_VALUES))
      return task;
  }
  return NULL;
}

static bool has_other_parts(const MsFitTask *task) {
  for (guint c = 0; c < MS_MAX_FIT_COLUMNS; c++)
    if (task->parts[c]->len != task->cells[c]->len ||
        (task->parts[c]->len > 0 && memcmp(task->parts[c]->data, task->cells[c]->data,
                                           task->parts[c]->len * sizeof(MsRow)) != 0))
      return true;
  return false;
}

/* A row that its own cells cannot fit may scale all that its fight has, if the rows that meet their
 * targets still do. Returns why not. */
static char *settle_with_all_parts(const MsFitting *fitting, const MsFitTask *task) {
  g_autoptr(MsFitSearch) search = ms_fit_search_new(&fitting->setup, task->row, task->parts);
  guint64 state = ms_document_state(fitting->setup.document);
  char *reason = ms_fit_search_settle(search, MS_FIT_PRESENT_VALUES);
  const MsFitTask *upset =
      ms_document_state(fitting->setup.document) != state ? find_upset_task(fitting) : NULL;
  if (upset == NULL)
    return reason;
  ms_document_undo(fitting->setup.document);
  return g_strdup_printf(
      ms_table_kind(fitting->table) == MS_TABLE_BREEDS
          ? _("It shares its breeds with “%s”, which would then miss its targets. Fit its slots instead.")
          : _("It shares its encounters with “%s”, which would then miss its targets. Fit its stages instead."),
      upset->row->name);
}

/* Returns whether it typed anything. */
static bool settle(const MsFitting *fitting, MsFitTask *task, int pass) {
  g_autoptr(MsFitSearch) search = ms_fit_task_search(fitting, task);
  MsFitRow *row = task->row;
  if (ms_fit_search_hash(search) == task->hash && (task->meets || pass > 0))
    return false;
  bool types = pass < MAX_PASSES && !ms_fit_search_meets(search);
  char *reason = types ? ms_fit_search_settle(search, task->wanted) : NULL;
  if (reason != NULL && has_other_parts(task)) {
    g_free(reason);
    reason = settle_with_all_parts(fitting, task);
  }
  task->meets = judge(fitting, task, search, &row->after);
  if (reason != NULL) {
    g_free(row->reason);
    row->reason = reason;
  }
  task->hash = ms_fit_search_hash(search);
  return types && reason == NULL;
}

static void settle_all(const MsFitting *fitting) {
  bool typed = true;
  for (int pass = 0; typed; pass++) {
    typed = false;
    for (guint i = 0; i < fitting->tasks->len && ms_fitting_goes_on(fitting); i++) {
      ms_work_begin_stretch(fitting->setup.work, pass == 0 ? SETTLING : 0,
                            fitting->setup.fights / 2);
      typed |= settle(fitting, &g_array_index(fitting->tasks, MsFitTask, i), pass);
      ms_work_end_stretch(fitting->setup.work);
    }
  }
}

/* The answer */

/* The values that move with a changed cell: its own, and its descendants' down to the next change.
 */
static char *dup_moves(const MsColumn *column, const MsColumn *original, MsRow changed) {
  const MsTable *table = ms_column_table(column);
  guint n_below = 0;
  const MsRow *below = ms_row_descendants(table, changed, &n_below);
  g_autoptr(GArray) moves = ms_moves_new();
  if (ms_cell_source(column, changed).formula != NULL)
    ms_moves_add(moves, column, original, changed);
  for (guint i = 0; i < n_below; i++)
    if (ms_cell_find_retyped(column, original, below[i]) == changed)
      ms_moves_add(moves, column, original, below[i]);
  return ms_moves_dup_text(moves);
}

static void list_changes(const MsFitting *fitting, MsDocument *original, MsFit *fit) {
  for (guint i = 0; i < ms_table_n_rows(fitting->table); i++)
    for (guint c = 0; c < fitting->setup.n_columns; c++) {
      MsColumn *column = fitting->setup.columns[c];
      MsCellId cell = ms_cell_id(column, ms_table_row(fitting->table, i));
      const MsColumn *old = ms_cell_id_find(cell, original);
      const char *old_text = ms_cell_text(old, cell.row), *text = ms_cell_text(column, cell.row);
      if (g_strcmp0(old_text, text) == 0)
        continue;
      MsFitChange change = {cell,
                            ms_tunable_cell_dup_label(&(MsTunableCell){column, cell.row}),
                            g_strdup(old_text != NULL ? old_text : ""),
                            g_strdup(text != NULL ? text : ""),
                            dup_moves(column, old, cell.row),
                            fitting->shared[c][cell.row]};
      g_array_append_val(fit->changes, change);
    }
}

static void list_side_effects(const MsFitting *fitting, MsDocument *original, MsFit *fit) {
  const MsFitSetup *setup = &fitting->setup;
  g_autofree MsRow *rows = g_new(MsRow, fit->rows->len);
  for (guint i = 0; i < fit->rows->len; i++)
    rows[i] = g_array_index(fit->rows, MsFitRow, i).row;
  MsSideEffectPlan plan = {original,       setup->document,
                           setup->matchup, {fit->kind, rows, fit->rows->len},
                           setup->seed,    setup->fights};
  ms_side_effects_find(fit->side_effects, &plan, setup->work);
}

static void conclude(const MsFitting *fitting, const MsFitTask *task, MsFit *fit) {
  MsFitRow *row = task->row;
  row->verdict = !task->meets       ? MS_FIT_UNMET
                 : task->met_before ? MS_FIT_MET_ALREADY
                                    : MS_FIT_FITTED;
  fit->counts[row->verdict]++;
  if (task->meets)
    g_clear_pointer(&row->reason, g_free);
  if (row->verdict == MS_FIT_FITTED)
    row->caution = ms_fitting_dup_caution(fitting, task);
  if (row->verdict == MS_FIT_FITTED && ms_time_spread_is_one_sided(row->after.spread))
    row->note = ms_time_spread_dup_note(row->after.spread, row->bands[MS_MEASURE_SECONDS],
                                        row->after.summary);
  const MsColumn *level = ms_table_builtin_column(fitting->targets, "level");
  if (level == NULL || !ms_value_get_number(ms_cell_value(level, row->row), &row->level))
    row->level = row->after.summary != NULL ? row->after.summary->player_level : NAN;
}

static void clear_row(gpointer data) {
  MsFitRow *row = data;
  g_free(row->name);
  g_free(row->reason);
  g_free(row->caution);
  g_free(row->note);
  g_clear_pointer(&row->before.summary, ms_summary_free);
  g_clear_pointer(&row->after.summary, ms_summary_free);
}

static void clear_change(gpointer data) {
  const MsFitChange *change = data;
  g_free(change->label);
  g_free(change->old_text);
  g_free(change->text);
  g_free(change->moves);
}

MsFit *ms_fit_run(MsDocument *document, const MsFitPlan *plan, MsWork *work, GError **error) {
  g_autoptr(MsFit) fit = g_new0(MsFit, 1);
  fit->timing = ms_document_game(document).timing;
  fit->rows = g_array_new(false, false, sizeof(MsFitRow));
  fit->changes = g_array_new(false, false, sizeof(MsFitChange));
  fit->followers = ms_followers_new();
  fit->side_effects = ms_side_effects_new();
  g_array_set_clear_func(fit->rows, clear_row);
  g_array_set_clear_func(fit->changes, clear_change);
  g_auto(MsFitting) fitting = {
      {ms_document_copy(document), plan->opponent, plan->seed, plan->fights, work}};
  if (!ms_fitting_list_tasks(&fitting, plan, fit, error))
    return NULL;
  fit->kind = fitting.setup.matchup.kind;

  ms_work_expect(work, (SEARCHING + SETTLING) * fitting.tasks->len);
  for (guint i = 0; i < fitting.tasks->len && ms_fitting_goes_on(&fitting); i++) {
    ms_work_begin_stretch(work, SEARCHING, plan->fights / 2);
    solve_alone(&fitting, &g_array_index(fitting.tasks, MsFitTask, i));
    ms_work_end_stretch(work);
  }
  ms_fitting_try_inherited_cells(&fitting);
  settle_all(&fitting);
  list_changes(&fitting, document, fit);
  if (fit->changes->len > 0) {
    ms_followers_find(fit->followers, document, fitting.setup.document, false);
    list_side_effects(&fitting, document, fit);
  }
  if (ms_work_is_cancelled(work, error))
    return NULL;

  for (guint i = 0; i < fitting.tasks->len; i++)
    conclude(&fitting, &g_array_index(fitting.tasks, MsFitTask, i), fit);
  for (; fit->n_columns < fitting.setup.n_columns; fit->n_columns++)
    fit->columns[fit->n_columns] = g_strdup(ms_column_name(fitting.setup.columns[fit->n_columns]));
  return g_steal_pointer(&fit);
}

void ms_fit_free(MsFit *fit) {
  for (guint c = 0; c < fit->n_columns; c++)
    g_free(fit->columns[c]);
  g_array_unref(fit->rows);
  g_array_unref(fit->changes);
  g_array_unref(fit->followers);
  g_array_unref(fit->side_effects);
  g_free(fit);
}

void ms_edit_apply_fit(MsEdit *edit, const MsFit *fit) {
  for (guint i = 0; i < fit->changes->len; i++) {
    const MsFitChange *change = &g_array_index(fit->changes, MsFitChange, i);
    ms_edit_set(edit, ms_cell_id_find(change->cell, ms_edit_document(edit)), change->cell.row,
                change->text);
  }
}
