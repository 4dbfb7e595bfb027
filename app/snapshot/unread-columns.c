/* Finds the number columns that play no part in a fight: the user's, and those built-in ones that
 * only a rule gives a meaning. */
#include "base/name.h"
#include "model/players.h"
#include "model/stat-readers.h"
#include "snapshot/builder-private.h"

/* Adds each column that the fight reads in some row. */
static void find_read(GHashTable *read, const MsBuilder *builder) {
  const GArray *cells = builder->notes->cells;
  for (guint i = 0; i < cells->len; i++)
    g_hash_table_add(read, g_array_index(cells, MsReachedCell, i).column);
  const MsColumn *level =
      ms_matchup_target_column(builder->matchup, builder->document, "target_level");
  const MsFormula *formula =
      level ? ms_cell_source(level, builder->matchup->rows[0]).formula : NULL;
  for (guint i = 0; formula && i < ms_formula_n_names(formula); i++)
    g_hash_table_add(read,
                     ms_table_find_column(ms_column_table(level), ms_formula_name(formula, i)));
}

static bool needs_a_rule(MsDefKind kind, const MsColumn *column) {
  return 1U << kind & MS_UNIT_KINDS && !ms_column_is_users(column) &&
         g_strv_contains((const char *[]){"defense", "accuracy", "evasion", NULL},
                         ms_column_name(column));
}

/* That a cell was reached says nothing here, as the log shows every defense. */
static bool is_named_in_fight(const MsBuilder *builder, const char *name) {
  for (guint i = 0; i < builder->shared->len; i++) {
    const MsSharedColumn *shared = &g_array_index(builder->shared, MsSharedColumn, i);
    if (shared->read_in & MS_UNIT_KINDS && ms_name_equal(shared->name, name))
      return true;
  }
  for (guint i = 0; i < builder->notes->cells->len; i++) {
    MsReachedCell cell = g_array_index(builder->notes->cells, MsReachedCell, i);
    if (ms_cell_reads_stat(cell.column, cell.row, name))
      return true;
  }
  return false;
}

static bool is_unread(const MsBuilder *builder, GHashTable *read, MsDefKind kind,
                      const MsColumn *column) {
  MsType type = ms_column_spec(column)->type;
  if (needs_a_rule(kind, column))
    return !is_named_in_fight(builder, ms_column_name(column));
  return ms_column_is_users(column) && (ms_type_is_numeric(type) || type == MS_TYPE_ROLL) &&
         !g_hash_table_contains(read, column);
}

/* A column whose default is a formula, such as a dps, only reports on the others. A player's
 * cell that its breed fills counts as the breed's. */
static bool is_filled_in(const MsColumn *column, MsRow row) {
  double number = 0;
  double neutral =
      ms_column_is_users(column) ? 0 : g_ascii_strtod(ms_column_spec(column)->default_text, NULL);
  MsSource source = ms_cell_source(column, row);
  return (source.holder != MS_NO_ROW || !source.formula) &&
         !ms_cell_from_breed(column, row).column &&
         ms_value_get_number(ms_cell_value(column, row), &number) && number != neutral;
}

static bool is_filled_in_fight(const MsBuilder *builder, MsDefKind kind, const MsColumn *column) {
  for (guint i = 0; i < builder->pending->len; i++) {
    const MsDef *def = builder->pending->pdata[i];
    if (def->kind == kind && is_filled_in(column, ms_def_identity(def)->row))
      return true;
  }
  return false;
}

GPtrArray *ms_builder_dup_unread_columns(const MsBuilder *builder) {
  g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) names = g_hash_table_new(ms_name_hash, ms_name_equal);
  find_read(read, builder);
  GPtrArray *unread = g_ptr_array_new();
  for (MsDefKind kind = 0; kind < MS_N_DEF_KINDS; kind++) {
    const MsTable *table = ms_builder_table(builder, kind);
    for (guint i = 0; i < ms_table_n_columns(table); i++) {
      const MsColumn *column = ms_table_column(table, i);
      if (is_unread(builder, read, kind, column) && is_filled_in_fight(builder, kind, column) &&
          g_hash_table_add(names, (char *)ms_column_name(column)))
        g_ptr_array_add(unread, (char *)ms_column_name(column));
    }
  }
  return unread;
}
