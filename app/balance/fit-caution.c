/* Values that are far from the designer's more often mean a wrong question than a right answer. */
#include "balance/fitting-private.h"

#include "balance/target-band.h"
#include "base/number.h"

#include <glib/gi18n.h>
#include <math.h>

enum { LEAST_LEVEL_GAP = 2 };

/* Up or down; 1 for a column that had no number. */
static double factor_of_change(const MsFitRow *row, guint column) {
  double before = row->before.values[column], after = row->after.values[column];
  return before > 0 ? fmax(after / before, before / fmax(after, 0)) : 1;
}

/* The commonest monster of the fight that no slot names; NULL if there is none. */
static const MsShare *find_spawn(const MsFitting *fitting, const MsFitRow *row) {
  const MsTable *breeds = ms_document_table(fitting->setup.document, MS_TABLE_BREEDS);
  g_autoptr(GArray) named = ms_fitting_dup_breeds(fitting, row->row);
  g_autofree bool *is_named = ms_rows_dup_mask(breeds, (const MsRow *)named->data, named->len);
  const GArray *spawned = row->after.summary->spawned;
  for (guint i = 0; i < spawned->len; i++) {
    const MsShare *share = &g_array_index(spawned, MsShare, i);
    MsRow breed = ms_table_find_row(breeds, share->name);
    if (breed != MS_NO_ROW && !is_named[breed])
      return share;
  }
  return NULL;
}

static bool missed(const MsFitRow *row, MsMeasure measure) {
  return ms_fit_row_has_target(row, measure) &&
         ms_band_is_missed(row->bands[measure], measure,
                           ms_fit_state_result(&row->before, measure));
}

static bool has_typed_target(const MsTable *table, const MsFitRow *row) {
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_fit_row_has_target(row, measure) &&
        ms_cell_text(ms_target_column(table, measure), row->row) != NULL)
      return true;
  return false;
}

/* Whoever makes one row special easily overlooks a target that it inherits. NULL if it missed none
 * of those. */
static char *dup_inherited_target(const MsTable *table, const MsFitRow *row) {
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    if (!missed(row, measure))
      continue;
    const MsColumn *column = ms_target_column(table, measure);
    MsRow holder = ms_cell_source(column, row->row).holder;
    if (holder == row->row || holder == MS_NO_ROW)
      continue;
    g_autofree char *band = ms_value_dup_text(ms_cell_value(column, row->row));
    g_autofree char *parent = ms_row_dup_label(table, holder);
    return g_strdup_printf(
        _("It has to meet %s %s, which it inherits from “%s”. You can change that on this row, or set it to =none."),
        ms_column_name(column), band, parent);
  }
  return NULL;
}

static char *dup_spawn(const MsFitting *fitting, const MsFitRow *row) {
  MsTableKind kind = ms_table_kind(fitting->table);
  const MsShare *spawn = kind != MS_TABLE_STAGES ? find_spawn(fitting, row) : NULL;
  if (spawn == NULL)
    return NULL;
  return g_strdup_printf(
      kind == MS_TABLE_SLOTS
          ? _("A slot’s scale does not reach “%s”, which is spawned in the fight. Change that breed, or how often it spawns.")
          : _("The cause may be “%s”, which is spawned in the fight. Change that breed, or how often it spawns."),
      spawn->title);
}

/* NULL unless the row was too hard for a player below its level, or too easy for one above. */
static char *dup_level_gap(const MsTable *table, const MsFitRow *row, MsMeasure measure) {
  const MsColumn *levels = ms_table_builtin_column(table, "level");
  double level;
  if (levels == NULL || !ms_cell_is_typed_in_family(levels, row->row) ||
      !ms_value_get_number(ms_cell_value(levels, row->row), &level))
    return NULL;
  double result = ms_measure_shown(measure, ms_fit_state_result(&row->before, measure));
  bool too_hard =
      isnan(result) || (result < row->bands[measure].low) == (measure == MS_MEASURE_WIN_RATE);
  double lead = level - row->before.summary->player_level;
  if ((too_hard ? lead : -lead) < LEAST_LEVEL_GAP)
    return NULL;
  return g_strdup_printf(
      _("It is of level %.0f, but fights %s. See target_level and target_player."), level,
      row->before.summary->opponent);
}

/* The first that holds; NULL if none does. */
static char *dup_likely_cause(const MsFitting *fitting, const MsFitRow *row) {
  char *cause = dup_spawn(fitting, row);
  if (cause == NULL && has_typed_target(fitting->targets, row))
    cause = dup_inherited_target(fitting->targets, row);
  MsMeasure measure = 0;
  while (measure < MS_N_MEASURES && !missed(row, measure))
    measure++;
  if (cause != NULL || row->before.summary == NULL || measure == MS_N_MEASURES)
    return cause;
  cause = dup_level_gap(fitting->targets, row, measure);
  if (cause != NULL)
    return cause;
  g_autofree char *miss = ms_band_dup_miss(row->bands[measure], measure, row->before.summary);
  return g_strdup_printf(_("Without it, %s Is that target still right?"), miss);
}

static char *dup_caution(const MsColumn *column, const char *change, const char *cause) {
  return g_strchomp(g_strdup_printf(_("%s %s is a drastic change. %s"), ms_column_name(column),
                                    change, cause != NULL ? cause : ""));
}

/* An elite that is held to its parent's targets stops being one. */
static char *dup_faded_factor(const MsFitting *fitting, const MsFitTask *task, guint c) {
  g_autoptr(MsFitCells) cells = ms_fit_cells_new(fitting->setup.columns[c], task->cells[c]);
  double before = task->own_factors[c], after = ms_fit_cells_own_factor(cells);
  g_autofree char *cause =
      ms_own_factor_fades(before, after) ? dup_inherited_target(fitting->targets, task->row) : NULL;
  if (cause == NULL)
    return NULL;
  char from[MS_NUMBER_TEXT_SIZE], to[MS_NUMBER_TEXT_SIZE];
  g_autofree char *change = g_strdup_printf(
      "=inherited*%s → =inherited*%s", ms_number_format(before, from), ms_number_format(after, to));
  return dup_caution(fitting->setup.columns[c], change, cause);
}

char *ms_fitting_dup_caution(const MsFitting *fitting, const MsFitTask *task) {
  guint greatest = 0;
  for (guint c = 0; c < fitting->setup.n_columns; c++) {
    char *faded = dup_faded_factor(fitting, task, c);
    if (faded != NULL)
      return faded;
    if (factor_of_change(task->row, c) > factor_of_change(task->row, greatest))
      greatest = c;
  }
  if (!(factor_of_change(task->row, greatest) > MS_DRASTIC_FACTOR))
    return NULL;
  g_autofree char *values = ms_fit_row_dup_values(task->row, greatest);
  g_autofree char *cause = dup_likely_cause(fitting, task->row);
  return dup_caution(fitting->setup.columns[greatest], values, cause);
}
