#include "balance/followers.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MOST_NAMED_MOVES = 4 };

static void clear_move(gpointer data) {
  const MsMove *move = data;
  g_free(move->name);
  g_free(move->before);
  g_free(move->after);
}

GArray *ms_moves_new(void) {
  GArray *moves = g_array_new(false, false, sizeof(MsMove));
  g_array_set_clear_func(moves, clear_move);
  return moves;
}

char *ms_move_dup_value(MsValue value) {
  if (value.kind == MS_VALUE_ERROR || ms_value_is_nothing(value))
    return g_strdup("–");
  if (value.kind == MS_VALUE_NUMBER && fabs(value.number) < 1e6)
    value.number = round(value.number * 1e4) / 1e4;
  return ms_value_dup_text(value);
}

void ms_moves_add(GArray *moves, const MsColumn *column, const MsColumn *original, MsRow row) {
  const MsTable *table = ms_column_table(column);
  MsValue before = ms_cell_value(original, row), after = ms_cell_value(column, row);
  if (ms_value_same(before, after) || ms_row_is_abstract(table, row))
    return;
  MsMove move = {row, ms_row_dup_label(table, row), ms_move_dup_value(before),
                 ms_move_dup_value(after)};
  if (g_str_equal(move.before, move.after))
    clear_move(&move);
  else
    g_array_append_val(moves, move);
}

char *ms_moves_dup_text(const GArray *moves) {
  if (moves->len == 0)
    return NULL;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(moves->len, MOST_NAMED_MOVES); i++) {
    const MsMove *move = &g_array_index(moves, MsMove, i);
    g_string_append_printf(text, "%s%s %s → %s", i > 0 ? ", " : "", move->name, move->before,
                           move->after);
  }
  if (moves->len > MOST_NAMED_MOVES)
    g_string_append_printf(text, ", … (+%u)", moves->len - MOST_NAMED_MOVES);
  return g_string_free(text, false);
}

MsRow ms_cell_find_retyped(const MsColumn *column, const MsColumn *original, MsRow row) {
  while (row != MS_NO_ROW && g_strcmp0(ms_cell_text(column, row), ms_cell_text(original, row)) == 0)
    row = ms_row_parent(ms_column_table(column), row);
  return row;
}

static void clear_follower(gpointer data) {
  const MsFollower *follower = data;
  g_free(follower->table);
  g_free(follower->column);
  g_array_unref(follower->moves);
}

GArray *ms_followers_new(void) {
  GArray *followers = g_array_new(false, false, sizeof(MsFollower));
  g_array_set_clear_func(followers, clear_follower);
  return followers;
}

static void find_in_column(GArray *followers, const MsColumn *column, const MsColumn *original,
                           bool with_heirs) {
  const MsTable *table = ms_column_table(column);
  g_autoptr(GArray) moves = ms_moves_new();
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    if (ms_value_same(ms_cell_value(original, row), ms_cell_value(column, row)))
      continue;
    MsRow retyped = ms_cell_find_retyped(column, original, row);
    if (retyped == MS_NO_ROW || (with_heirs && retyped != row))
      ms_moves_add(moves, column, original, row);
  }
  if (moves->len == 0)
    return;
  MsFollower follower = {ms_cell_id(column, g_array_index(moves, MsMove, 0).row),
                         g_strdup(ms_table_name(table)), g_strdup(ms_column_name(column)),
                         g_array_ref(moves)};
  g_array_append_val(followers, follower);
}

void ms_followers_find(GArray *followers, MsDocument *before, MsDocument *after, bool with_heirs) {
  for (guint t = 0; t < ms_document_n_tables(after); t++) {
    const MsTable *table = ms_document_table(after, t), *original = ms_document_table(before, t);
    for (guint c = 0; c < ms_table_n_columns(table); c++)
      find_in_column(followers, ms_table_column(table, c), ms_table_column(original, c),
                     with_heirs);
  }
}

char *ms_follower_dup_title(const MsFollower *follower) {
  /* Translators: a column, and then its table. */
  return g_strdup_printf(_("%s in %s follows"), follower->column, follower->table);
}

json_t *ms_followers_to_json(const GArray *followers) {
  json_t *json = json_array();
  for (guint i = 0; i < followers->len; i++) {
    const MsFollower *follower = &g_array_index(followers, MsFollower, i);
    for (guint j = 0; j < follower->moves->len; j++) {
      const MsMove *move = &g_array_index(follower->moves, MsMove, j);
      json_array_append_new(json, json_pack("{ss ss ss ss ss}", "table", follower->table, "name",
                                            move->name, "column", follower->column, "old",
                                            move->before, "new", move->after));
    }
  }
  return json;
}
