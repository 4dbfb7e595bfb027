#include "balance/solve-start.h"

#include "balance/fitting-private.h"

#include <math.h>

enum { MOST_FIGHTS = 1024, GREATEST_FACTOR = 64 };

typedef enum { HP_SCALE, DAMAGE_SCALE, BREED_HP, OTHER_CELL } Rank;

bool ms_column_sets_goal(const MsColumn *column) {
  return !ms_column_is_users(column) && g_str_has_prefix(ms_column_name(column), "target_");
}

static Rank rank_of(const MsColumn *column, guint constant, const MsMatchup *matchup) {
  const MsTable *table = ms_column_table(column);
  if (constant > 0)
    return OTHER_CELL;
  if (ms_table_kind(table) == MS_TABLE_BREEDS && column == ms_table_find_column(table, "hp"))
    return BREED_HP;
  if (ms_table_kind(table) != MS_TABLE_SLOTS || matchup->kind != MS_MATCHUP_ENCOUNTER)
    return OTHER_CELL;
  return column == ms_table_builtin_column(table, "hp_scale")       ? HP_SCALE
         : column == ms_table_builtin_column(table, "damage_scale") ? DAMAGE_SCALE
                                                                    : OTHER_CELL;
}

static int compare_ranks(gconstpointer a, gconstpointer b, gpointer matchup) {
  const MsTunableCell *first = a, *second = b;
  return (int)rank_of(first->column, first->constant, matchup) -
         (int)rank_of(second->column, second->constant, matchup);
}

void ms_solve_sort_cells(GArray *tunables, const MsMatchup *matchup) {
  g_array_sort_with_data(tunables, compare_ranks, (gpointer)matchup);
}

/* The plan's aim as the targets of its row. */
static MsFitRow aim_of(MsDocument *document, const MsSolvePlan *plan) {
  MsRow row = plan->matchup->rows[0];
  if (plan->meet_targets)
    return ms_fit_row_with_targets(ms_matchup_table(plan->matchup, document), row);
  MsFitRow aim = {row, .targets = 1U << plan->measure};
  double tolerance = ms_solve_tolerance(plan->measure, plan->target);
  aim.bands[plan->measure] = (MsBand){ms_measure_shown(plan->measure, plan->target - tolerance),
                                      ms_measure_shown(plan->measure, plan->target + tolerance)};
  return aim;
}

/* The factor, up or down, by which the cell has to change; infinite if none will do. */
static double factor_needed(const MsFitSetup *setup, const MsFitRow *aim, MsRow row) {
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(MsRow));
  g_array_append_val(rows, row);
  double now = ms_cells_mean(setup->columns[0], rows), needed[MS_MAX_FIT_COLUMNS] = {NAN, NAN};
  g_autoptr(MsFitSearch) search = ms_fit_search_new(setup, aim, &rows);
  return ms_fit_search_find(search, needed) ? fmax(needed[0] / now, now / needed[0]) : INFINITY;
}

typedef struct {
  MsDocument *document;
  const MsSolvePlan *plan;
  const GArray *cells;
  MsWork *work;
} Choosing;

static Rank rank_at(const Choosing *choosing, guint index) {
  MsCellId cell = g_array_index(choosing->cells, MsCellId, index);
  MsColumn *column = ms_cell_id_find(cell, choosing->document);
  return column != NULL ? rank_of(column, cell.constant, choosing->plan->matchup) : OTHER_CELL;
}

/* Among the cells of those ranks, the one that reaches the aim by the least factor up to `limit`.
 */
static const MsCellId *find_mildest(const Choosing *choosing, Rank first, Rank last, double limit) {
  const MsSolvePlan *plan = choosing->plan;
  MsFitRow aim = aim_of(choosing->document, plan);
  const MsCellId *best = NULL;
  for (guint i = 0; i < choosing->cells->len && aim.targets != 0 && limit > 1; i++) {
    const MsCellId *cell = &g_array_index(choosing->cells, MsCellId, i);
    Rank rank = rank_at(choosing, i);
    if (rank < first || rank > last || ms_work_is_cancelled(choosing->work, NULL))
      continue;
    MsFitSetup setup = {choosing->document,
                        *plan->matchup,
                        plan->seed,
                        MIN(plan->fights, MOST_FIGHTS),
                        choosing->work,
                        1,
                        {ms_cell_id_find(*cell, choosing->document)},
                        limit};
    double factor = factor_needed(&setup, &aim, cell->row);
    if (best != NULL ? factor < limit : isfinite(factor)) {
      best = cell;
      limit = factor;
    }
  }
  return best;
}

MsCellId ms_solve_choose_cell(MsDocument *document, const MsSolvePlan *plan, const GArray *cells,
                              MsWork *work) {
  const Choosing choosing = {document, plan, cells, work};
  guint n_scales = 0;
  while (n_scales < cells->len && rank_at(&choosing, n_scales) <= DAMAGE_SCALE)
    n_scales++;
  const MsCellId *best = NULL;
  if (n_scales > 0 && plan->matchup->n_rows == 1)
    best = find_mildest(&choosing, HP_SCALE, DAMAGE_SCALE, MS_DRASTIC_FACTOR)
               ?: find_mildest(&choosing, BREED_HP, BREED_HP, MS_DRASTIC_FACTOR)
               ?: find_mildest(&choosing, HP_SCALE, DAMAGE_SCALE, GREATEST_FACTOR);
  return best != NULL ? *best
                      : g_array_index(cells, MsCellId, n_scales < cells->len ? n_scales : 0);
}
