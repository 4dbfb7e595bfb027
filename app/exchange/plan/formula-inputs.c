#include "exchange/plan/formula-inputs.h"

#include "base/name.h"
#include "base/number.h"
#include "base/numeral.h"
#include "exchange/plan/planning.h"
#include "exchange/read/json.h"

#include <string.h>

enum { SAMPLE_CELLS = 100 };

static bool is_dice(const char *text) {
  MsRoll roll;
  return !ms_numeral_is_number(text) && ms_roll_parse(text, &roll);
}

static bool is_quantity(const char *text) {
  return ms_numeral_is_number(text) || is_dice(text);
}

static bool holds_quantities(const MsImportColumn *column) {
  const MsProfile *profile = &column->profile;
  return (profile->n_numbers + profile->n_rolls) * 2 > profile->n_filled;
}

/* The number of "30 ft." or "1.5s", with `unit` pointing to the rest; NULL for other text. */
static char *dup_measured(const char *text, const char **unit) {
  *unit = text + strspn(text, "0123456789.,-+ ");
  g_autofree char *number = g_strchomp(g_strndup(text, (gsize)(*unit - text)));
  return ms_numeral_is_number(number) && !strpbrk(*unit, "0123456789") ? g_steal_pointer(&number)
                                                                       : NULL;
}

/* The unit that follows the number in most of the column's cells, or NULL. */
static const char *find_unit(const MsSheetPlan *sheet, const MsImportColumn *column) {
  const GArray *rows = column->profile.unusual;
  const char *first = NULL, *unit = NULL;
  guint n_sampled = holds_quantities(column) ? 0 : MIN(rows->len, SAMPLE_CELLS), n_alike = 0;
  for (guint i = 0; i < n_sampled; i++) {
    g_autofree char *number =
        dup_measured(ms_sheet_cell(sheet, column, g_array_index(rows, guint, i)), &unit);
    if (number && *unit && !first)
      first = unit;
    n_alike += number && first && ms_name_equal(unit, first);
  }
  return n_alike * 2 > n_sampled ? first : NULL;
}

/* What a cell holds: JSON, or the items of a list. NULL for a plain value. */
static json_t *dup_json(const MsSheetPlan *sheet, const MsImportColumn *column, guint row) {
  const char *text = ms_sheet_cell(sheet, column, row);
  if (*text == '[' || *text == '{')
    return json_loads(text, 0, NULL);
  if (!strchr(text, ';') && !ms_sheet_has_lists(sheet, column))
    return NULL;
  json_t *array = json_array();
  g_auto(GStrv) items = g_strsplit(text, ";", -1);
  for (char **item = items; *item; item++)
    json_array_append_new(array, json_string(g_strstrip(*item)));
  return array;
}

static void add_input(GArray *inputs, const char *name, const char *example, bool dice,
                      guint n_rows) {
  MsInput input = {g_strdup(name), g_strdup(example), dice, n_rows};
  g_array_append_val(inputs, input);
}

typedef struct {
  const char *header;
  GArray *inputs;
  GHashTable *places; /* a key to its input's index */
  GHashTable *seen;   /* the keys that this cell has shown */
} Lister;

static void list_key(const Lister *self, const char *key, const char *text) {
  if (!g_hash_table_contains(self->places, key)) {
    g_autofree char *name = g_strconcat(self->header, ".", key, NULL);
    g_hash_table_insert(self->places, g_strdup(key), GUINT_TO_POINTER(self->inputs->len));
    add_input(self->inputs, name, text, false, 0);
  }
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(self->places, key));
  MsInput *input = &g_array_index(self->inputs, MsInput, place);
  input->is_dice |= is_dice(text);
  input->n_rows++;
}

static void list_keys(const Lister *self, const char *key, json_t *value) {
  const char *inner_key;
  json_t *inner;
  json_object_foreach(value, inner_key, inner) list_keys(self, inner_key, inner);
  for (size_t i = 0; i < json_array_size(value); i++) {
    static const char *const places[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"};
    list_keys(self, key || i >= G_N_ELEMENTS(places) ? key : places[i], json_array_get(value, i));
  }

  g_autoptr(GString) text = g_string_new(NULL);
  if (key && ms_json_append_scalar(text, value) && is_quantity(text->str) &&
      g_hash_table_add(self->seen, (gpointer)key))
    list_key(self, key, text->str);
}

static void list_inner(const MsSheetPlan *sheet, const MsImportColumn *column, GArray *inputs) {
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const GArray *rows = column->profile.unusual;
  guint first = inputs->len, n_sampled = MIN(rows->len, SAMPLE_CELLS);
  for (guint i = 0; i < n_sampled; i++) {
    json_auto_t *value = dup_json(sheet, column, g_array_index(rows, guint, i));
    g_autoptr(GHashTable) seen = value ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    if (value)
      list_keys(&(Lister){column->header, inputs, places, seen}, NULL, value);
  }
  for (guint i = first; n_sampled > 0 && i < inputs->len; i++) {
    MsInput *input = &g_array_index(inputs, MsInput, i);
    input->n_rows = input->n_rows * rows->len / n_sampled;
  }
}

static const char *first_value(const MsSheetPlan *sheet, const MsImportColumn *column) {
  guint row = 0;
  while (row + 1 < ms_sheet_n_rows(sheet) && !*ms_sheet_cell(sheet, column, row))
    row++;
  return ms_sheet_cell(sheet, column, row);
}

static void clear_input(gpointer data) {
  MsInput *input = data;
  g_free(input->name);
  g_free(input->example);
}

GArray *ms_sheet_dup_inputs(const MsSheetPlan *sheet) {
  GArray *inputs = g_array_new(false, false, sizeof(MsInput));
  g_array_set_clear_func(inputs, clear_input);
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    if (column->formula || column->is_inner)
      continue;
    if (!holds_quantities(column) && !find_unit(sheet, column))
      list_inner(sheet, column, inputs);
    else if (!ms_column_is_left_out(column))
      add_input(inputs, column->header, first_value(sheet, column), column->profile.n_rolls > 0,
                column->profile.n_filled);
  }
  return inputs;
}

void ms_input_append_term(const MsInput *input, GString *formula) {
  g_string_append(formula, input->is_dice ? "roll(" : "");
  ms_formula_append_name(formula, input->name);
  g_string_append(formula, input->is_dice ? ")" : "");
}

static MsImportColumn *add_inner_column(MsSheetPlan *sheet, const char *header) {
  MsImportColumn *column = ms_sheet_add_column(sheet, header, MS_DERIVED);
  column->is_inner = true;
  return column;
}

/* A cell in another unit is left blank, and not taken for one in this unit. */
static void add_measure(MsSheetPlan *sheet, MsImportColumn *column) {
  const char *wanted = column->measure ? NULL : find_unit(sheet, column), *unit = NULL;
  if (!wanted)
    return;
  g_autofree char *header = g_strdup_printf("%s (%s)", column->header, wanted);
  column->measure = add_inner_column(sheet, header);
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    g_autofree char *number = dup_measured(ms_sheet_cell(sheet, column, row), &unit);
    if (number && (!*unit || ms_name_equal(unit, wanted)))
      ms_sheet_replace(sheet, column->measure, row, number);
  }
  ms_column_profile(sheet, column->measure);
}

/* Adds each value that lies under all of `keys` in turn, at any depth. A number among the keys
 * picks an array's item, from 1. */
static void find_values(json_t *value, const char *const *keys, GPtrArray *found) {
  if (!*keys && !json_is_array(value)) {
    g_ptr_array_add(found, value);
    return;
  }
  guint64 item = 0;
  if (*keys && json_is_array(value))
    g_ascii_string_to_unsigned(*keys, 10, 1, G_MAXUINT, &item, NULL);
  for (size_t i = 0; i < json_array_size(value); i++)
    if (item == 0 || item == i + 1)
      find_values(json_array_get(value, i), keys + (item > 0), found);
  const char *key;
  json_t *inner;
  json_object_foreach(value, key, inner)
      find_values(inner, keys + ms_name_equal(key, *keys), found);
}

/* The first number or dice among `values`, or the sum of the numbers; "" if there is no first. */
static char *dup_inner_cell(const GPtrArray *values, bool sums) {
  g_autoptr(GString) text = g_string_new(NULL);
  double sum = 0, number = 0;
  for (guint i = 0; i < values->len; i++) {
    ms_json_append_scalar(g_string_truncate(text, 0), values->pdata[i]);
    if (!sums && is_quantity(text->str))
      return g_strdup(text->str);
    sum += ms_number_parse(text->str, &number) ? number : 0;
  }
  char total[MS_NUMBER_TEXT_SIZE];
  return g_strdup(sums ? ms_number_format(ms_number_tidy(sum), total) : "");
}

static void add_path(MsSheetPlan *sheet, const MsImportColumn *holder, const char *name,
                     const char *path) {
  g_auto(GStrv) keys = g_strsplit(path, ".", -1);
  guint n_keys = g_strv_length(keys);
  bool sums = n_keys > 1 && ms_name_equal(keys[n_keys - 1], "sum"), exists = false;
  if (sums)
    g_clear_pointer(&keys[n_keys - 1], g_free);

  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    json_auto_t *value = dup_json(sheet, holder, row);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (value)
      find_values(value, (const char *const *)keys, found);
    exists |= found->len > 0;
    g_ptr_array_add(cells, dup_inner_cell(found, sums));
  }
  if (!exists)
    return;
  MsImportColumn *column = add_inner_column(sheet, name);
  for (guint row = 0; row < cells->len; row++)
    ms_sheet_replace(sheet, column, row, cells->pdata[row]);
  ms_column_profile(sheet, column);
}

/* A header may hold dots itself, so each dot is tried as the end of one. */
static void add_named_path(MsSheetPlan *sheet, const char *name) {
  for (const char *dot = strchr(name, '.'); dot && !ms_sheet_find_header(sheet, name);
       dot = strchr(dot + 1, '.')) {
    g_autofree char *header = g_strndup(name, (gsize)(dot - name));
    const MsImportColumn *holder = ms_sheet_find_header(sheet, header);
    if (holder)
      add_path(sheet, holder, name, dot + 1);
  }
}

static bool compares_with_text(const MsFormula *formula, const char *name) {
  guint count;
  const MsMention *mentions = ms_formula_mentions(formula, &count);
  for (guint i = 0; i < count; i++)
    if (mentions[i].kind == MS_MENTION_COMPARED && ms_name_equal(mentions[i].context, name))
      return true;
  return false;
}

void ms_sheet_add_inner_columns(MsSheetPlan *sheet, const MsFormula *formula) {
  for (guint i = 0; i < ms_formula_n_names(formula); i++) {
    const char *name = ms_formula_name(formula, i);
    MsImportColumn *column = ms_sheet_find_header(sheet, name);
    if (!column)
      add_named_path(sheet, name);
    else if (!compares_with_text(formula, name))
      add_measure(sheet, column);
  }
}
