#include "exchange/plan/options.h"

#include "base/name.h"
#include "exchange/plan/name-map.h"

MsSheetOptions *ms_sheet_options_new(void) {
  MsSheetOptions *options = g_new0(MsSheetOptions, 1);
  options->targets = ms_name_map_new();
  options->bindings = ms_name_map_new();
  options->joins = ms_name_map_new();
  options->fields = ms_name_map_new();
  options->group_owners = ms_name_map_new();
  options->stand_ins = ms_name_map_new();
  options->row_names = ms_name_map_new();
  return options;
}

MsSheetOptions *ms_sheet_options_copy(const MsSheetOptions *options) {
  MsSheetOptions *copy = g_memdup2(options, sizeof *options);
  copy->table = g_strdup(options->table);
  copy->key = g_strdup(options->key);
  copy->targets = ms_name_map_copy(options->targets);
  copy->bindings = ms_name_map_copy(options->bindings);
  copy->joins = ms_name_map_copy(options->joins);
  copy->owned = g_strdup(options->owned);
  copy->fields = ms_name_map_copy(options->fields);
  copy->group_owners = ms_name_map_copy(options->group_owners);
  copy->stand_ins = ms_name_map_copy(options->stand_ins);
  copy->new_builtins = g_strdupv(options->new_builtins);
  copy->row_names = ms_name_map_copy(options->row_names);
  return copy;
}

void ms_sheet_options_free(MsSheetOptions *options) {
  g_free(options->table);
  g_free(options->key);
  g_hash_table_unref(options->targets);
  g_hash_table_unref(options->bindings);
  g_hash_table_unref(options->joins);
  g_free(options->owned);
  g_hash_table_unref(options->fields);
  g_hash_table_unref(options->group_owners);
  g_hash_table_unref(options->stand_ins);
  g_strfreev(options->new_builtins);
  g_hash_table_unref(options->row_names);
  g_free(options);
}

/* These name headers, or columns of the table. */
static void forget_mapping(MsSheetOptions *options) {
  g_clear_pointer(&options->key, g_free);
  g_hash_table_remove_all(options->targets);
  g_hash_table_remove_all(options->bindings);
  g_hash_table_remove_all(options->joins);
}

void ms_sheet_options_choose_table(MsSheetOptions *options, const char *table) {
  forget_mapping(options);
  options->skip = table == NULL;
  g_free(options->table);
  options->table = g_strdup(table);
}

void ms_sheet_options_choose_header_line(MsSheetOptions *options, gint line) {
  forget_mapping(options);
  options->header_line = line;
}

void ms_sheet_options_choose_key(MsSheetOptions *options, const char *header) {
  g_hash_table_remove(options->targets, header);
  g_free(options->key);
  options->key = g_strdup(header);
}

static gboolean goes_to(gpointer header, gpointer target, gpointer column) {
  return ms_name_equal(target, column);
}

void ms_sheet_options_choose_target(MsSheetOptions *options, const char *header, const char *column,
                                    const char *key_column) {
  if (*column) {
    g_hash_table_foreach_remove(options->targets, goes_to, (gpointer)column);
    g_hash_table_remove(options->bindings, column);
  }
  if (key_column && ms_name_equal(column, key_column))
    ms_sheet_options_choose_key(options, header);
  else
    ms_name_map_set(options->targets, header, column);
}
