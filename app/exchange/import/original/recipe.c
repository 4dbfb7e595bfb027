#include "exchange/import/original/recipe.h"

#include "exchange/import/read/json-cleanup.h"
#include "formula/formula.h"
#include "formula/name.h"

#include <glib/gi18n.h>
#include <string.h>

#define SETTINGS "original-%u.json"
#define CONTENT "original-%u.txt"

static json_t *dup_settings(MsDocument *document, guint number, bool *exists) {
  g_autofree char *name = g_strdup_printf(SETTINGS, number);
  GBytes *bytes = ms_document_attachment(document, name);
  *exists = bytes != NULL;
  return bytes && g_bytes_get_size(bytes)
             ? json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL)
             : NULL;
}

static guint find_number(MsDocument *document, const char *file) {
  for (guint number = 1;; number++) {
    bool exists;
    g_autoptr(json_t) settings = dup_settings(document, number, &exists);
    const char *name = json_string_value(json_object_get(settings, "file"));
    if (!name || ms_name_equal(name, file))
      return number;
  }
}

static void write_entry(gpointer key, gpointer value, gpointer object) {
  json_object_set_new(object, key, json_string(value));
}

static json_t *describe_choices(const MsSheetOptions *options) {
  json_t *targets = json_object(), *bindings = json_object();
  g_hash_table_foreach(options->targets, write_entry, targets);
  g_hash_table_foreach(options->bindings, write_entry, bindings);
  return json_pack("{ss* ss* sb so so}", "table", options->table, "key", options->key,
                   "number_keys", options->number_keys, "targets", targets, "bindings", bindings);
}

static json_t *describe(const MsSheetPlan *sheet) {
  json_t *targets = json_object(), *stand_ins = json_object();
  for (guint i = 0; sheet->table && i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    if (column->formula || column->repeats || column->is_inner)
      continue;
    json_object_set_new(targets, column->header,
                        json_string(column->target ? ms_column_name(column->target) : ""));
    if (column->stands_in)
      json_object_set_new(stand_ins, column->header,
                          json_string(ms_column_name(column->resembled)));
  }

  const MsImportColumn *key = sheet->key && sheet->key->repeats ? sheet->key->repeats : sheet->key;
  gint header = sheet->layout.header;
  return json_pack(
      "{ss ss* si ss* si sb ss* sb si so so so}", "file", sheet->source->name, "encoding",
      sheet->source->encoding, "separator", sheet->raw->separator, "table",
      sheet->table ? ms_table_name(sheet->table) : NULL, "header_line",
      header == MS_NO_HEADER ? header : (gint)ms_raw_row(sheet->raw, (guint)header)->line,
      "all_rows", sheet->options->all_rows, "key", key ? key->header : NULL, "number_keys",
      sheet->options->number_keys, "decimal", sheet->options->decimal, "targets", targets,
      "stand_ins", stand_ins, "choices", describe_choices(sheet->options));
}

static void attach(MsEdit *edit, const char *name, GBytes *content) {
  GBytes *present = ms_document_attachment(ms_edit_document(edit), name);
  if (!present || !g_bytes_equal(present, content))
    ms_edit_attach(edit, name, content);
}

void ms_recipes_attach(const MsImportPlan *plan, MsEdit *edit) {
  for (guint i = 0; i < plan->sheets->len; i++) {
    const MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (!sheet->source || !sheet->source->bytes || !(sheet->table || sheet->is_joined))
      continue;
    guint number = find_number(ms_edit_document(edit), sheet->source->name);
    g_autofree char *settings_name = g_strdup_printf(SETTINGS, number);
    g_autofree char *content_name = g_strdup_printf(CONTENT, number);
    g_autoptr(json_t) settings = describe(sheet);
    char *text = json_dumps(settings, JSON_INDENT(2) | JSON_SORT_KEYS);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(text, strlen(text), free, text);
    attach(edit, settings_name, bytes);
    attach(edit, content_name, sheet->source->bytes);
  }
}

static void free_recipe(gpointer data) {
  MsRecipe *recipe = data;
  g_free(recipe->file);
  g_bytes_unref(recipe->bytes);
  g_free(recipe->encoding);
  ms_sheet_options_free(recipe->options);
  ms_sheet_options_free(recipe->choices);
  g_free(recipe);
}

static void read_map(json_t *object, GHashTable *map) {
  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    if (json_is_string(value))
      g_hash_table_insert(map, g_strdup(key), g_strdup(json_string_value(value)));
  }
}

/* The project may be anyone's, so the file's name must not lead out of the export's folder. */
static bool is_plain_name(const char *file) {
  return *file && !strchr(file, '/') && !g_str_equal(file, ".") && !g_str_equal(file, "..");
}

static MsSheetOptions *read_choices(const json_t *object) {
  MsSheetOptions *choices = ms_sheet_options_new();
  choices->table = g_strdup(json_string_value(json_object_get(object, "table")));
  choices->key = g_strdup(json_string_value(json_object_get(object, "key")));
  choices->number_keys = json_is_true(json_object_get(object, "number_keys"));
  read_map(json_object_get(object, "targets"), choices->targets);
  read_map(json_object_get(object, "bindings"), choices->bindings);
  return choices;
}

static gboolean names(gpointer header, gpointer target, gpointer name) {
  return ms_name_equal(header, name) || ms_name_equal(target, name);
}

/* The file is read again by itself, without the project's other columns. */
static gboolean reads_past_the_file(gpointer stat, gpointer text, gpointer targets) {
  MsFault fault;
  g_autoptr(MsFormula) formula = ms_formula_compile(text, &fault);
  for (guint i = 0; formula && i < ms_formula_n_names(formula); i++)
    if (!g_hash_table_find(targets, names, (gpointer)ms_formula_name(formula, i)))
      return true;
  return !formula;
}

static MsRecipe *read_recipe(json_t *settings, GBytes *bytes) {
  const char *file = NULL, *encoding = NULL, *table = NULL, *key = NULL;
  int separator = 0, header_line = 0, all_rows = 0, number_keys = 0, decimal = 0;
  json_t *targets = NULL, *stand_ins = NULL;
  if (!bytes || !settings ||
      json_unpack(settings, "{ss s?s si s?s si sb s?s sb si so so}", "file", &file, "encoding",
                  &encoding, "separator", &separator, "table", &table, "header_line", &header_line,
                  "all_rows", &all_rows, "key", &key, "number_keys", &number_keys, "decimal",
                  &decimal, "targets", &targets, "stand_ins", &stand_ins) != 0 ||
      !is_plain_name(file) || separator <= 0 || separator > '~')
    return NULL;

  MsSheetOptions *options = ms_sheet_options_new();
  options->is_settled = true;
  options->table = g_strdup(table);
  options->header_line = header_line;
  options->all_rows = all_rows;
  options->key = g_strdup(key);
  options->number_keys = number_keys;
  options->decimal = (MsDecimal)decimal;
  read_map(targets, options->targets);
  read_map(stand_ins, options->stand_ins);
  read_map(json_object_get(json_object_get(settings, "choices"), "bindings"), options->bindings);
  g_hash_table_foreach_remove(options->bindings, reads_past_the_file, options->targets);
  MsRecipe *recipe = g_new(MsRecipe, 1);
  *recipe = (MsRecipe){g_strdup(file),
                       g_bytes_ref(bytes),
                       g_strdup(encoding),
                       (char)separator,
                       options,
                       read_choices(json_object_get(settings, "choices"))};
  return recipe;
}

GPtrArray *ms_recipes_dup(MsDocument *document, GError **error) {
  g_autoptr(GPtrArray) recipes = g_ptr_array_new_with_free_func(free_recipe);
  for (guint number = 1;; number++) {
    bool exists;
    g_autoptr(json_t) settings = dup_settings(document, number, &exists);
    if (!exists)
      return g_steal_pointer(&recipes);
    g_autofree char *name = g_strdup_printf(CONTENT, number);
    MsRecipe *recipe = read_recipe(settings, ms_document_attachment(document, name));
    if (!recipe) {
      g_set_error(error, MS_ERROR, MS_ERROR_FORMAT,
                  _("The project’s copy of imported file %u is damaged. Import the file again."),
                  number);
      return NULL;
    }
    g_ptr_array_add(recipes, recipe);
  }
}

static bool has_choices(const MsSheetOptions *options) {
  return options->table || options->key || options->number_keys ||
         g_hash_table_size(options->targets) > 0 || g_hash_table_size(options->bindings) > 0;
}

static gboolean is_missing(gpointer header, gpointer target, gpointer sheet) {
  return !ms_sheet_find_header(sheet, header);
}

void ms_recipe_recall(MsDocument *project, MsSheetPlan *sheet) {
  MsSheetOptions *options = sheet->options;
  if (options->skip || options->is_settled || has_choices(options) || !sheet->source ||
      !sheet->source->bytes)
    return;
  g_autoptr(GPtrArray) recipes = ms_recipes_dup(project, NULL);
  for (guint i = 0; recipes && i < recipes->len; i++) {
    const MsRecipe *recipe = recipes->pdata[i];
    if (!ms_name_equal(recipe->file, sheet->source->name) || !has_choices(recipe->choices))
      continue;
    if (g_hash_table_find(recipe->options->targets, is_missing, sheet)) {
      ms_notes_add(
          sheet->notes, MS_NOTE_WARNING,
          _("The file has lost columns since its last import, so the key, mapping and formulas that were chosen then are not used."));
      return;
    }
    sheet->options = ms_sheet_options_copy(recipe->choices);
    sheet->options->is_settled = true;
    sheet->options->header_line = options->header_line;
    sheet->options->all_rows = options->all_rows;
    sheet->options->decimal = options->decimal;
    ms_sheet_options_free(options);
    ms_notes_add(
        sheet->notes, MS_NOTE_INFO,
        _("The table, key, mapping and formulas are as chosen at this file’s last import."));
    return;
  }
}
