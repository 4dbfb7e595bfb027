#include "exchange/import/original.h"

#include "exchange/csv-writer.h"
#include "exchange/export.h"
#include "exchange/import/import.h"
#include "exchange/import/row-traits.h"
#include "exchange/import/splice.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  MsOriginal original;
  const char *text; /* the file, decoded */
  gsize length;
  char separator;
  MsSplicer *splicer;
  GPtrArray *changes; /* by the file's column, its new text or NULL */
  GString *scratch;
} Writer;

static bool refuse(const MsOriginal *original, MsRow row, const char *cause, GError **error) {
  const MsTable *table = original->pair->new_table;
  g_autofree char *label = ms_row_dup_label(table, row);
  g_set_error(error, MS_ERROR, MS_ERROR_DATA, "%s: %s, %s: %s", original->sheet->raw->label,
              ms_table_name(table), label, cause);
  return false;
}

static bool refuse_nested(const MsOriginal *original, MsRow row, GError **error) {
  return refuse(original, row,
                _("a change to its colour or passives cannot be written into the file’s nested "
                  "columns. Export as csvutility instead."),
                error);
}

/* `index` is the row's among the data rows, or MS_DERIVED for a new one. */
static bool find_changes(Writer *self, MsRow row, guint index, GError **error) {
  const MsSheetPlan *sheet = self->original.sheet;
  g_ptr_array_set_size(self->changes, 0);
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    const char *imported = index == MS_DERIVED ? "" : ms_sheet_cell(sheet, column, index);
    MsValue value;
    if (column->formula || column->is_inner)
      continue;
    bool changed = ms_original_change(&self->original, column, row, imported, &value);
    if (changed && column->index == MS_DERIVED)
      return refuse_nested(&self->original, row, error);
    /* A new row is written in full, for a game that knows none of our defaults. */
    const MsColumn *now = ms_original_column(&self->original, column);
    if (!changed && index == MS_DERIVED && now && column->index != MS_DERIVED &&
        ms_column_spec(now)->role == MS_ROLE_VALUE) {
      value = ms_cell_value(now, row);
      changed = true;
    }
    if (!changed)
      continue;
    ms_original_spell(&self->original, column, value, g_string_truncate(self->scratch, 0));
    if (column->index == 0 && !sheet->options->all_rows &&
        ms_text_starts_comment(self->scratch->str))
      return refuse(&self->original, row,
                    _("its line would start with “#” or “//”, and be read as a comment."), error);
    if (column->index >= self->changes->len)
      g_ptr_array_set_size(self->changes, (gint)column->index + 1);
    g_free(self->changes->pdata[column->index]);
    self->changes->pdata[column->index] = g_strdup(self->scratch->str);
  }
  return true;
}

static bool replace(Writer *self, MsRow row, gsize start, gsize end, GError **error) {
  if (ms_splicer_replace(self->splicer, start, end, self->scratch->str))
    return true;
  g_autofree char *cause =
      g_strdup_printf(_("“%s” cannot be written in %s."), g_strstrip(self->scratch->str),
                      self->original.recipe->encoding);
  return refuse(&self->original, row, cause, error);
}

static bool is_padding(const Writer *self, gsize at) {
  return self->text[at] == ' ' || (self->text[at] == '\t' && self->separator != '\t');
}

/* Moves `start` past a field's padding, and returns where its separator or the row's end is. */
static gsize scan_field(const Writer *self, gsize *start, gsize row_end) {
  while (*start < row_end && is_padding(self, *start))
    ++*start;
  bool is_quoted = *start < row_end && self->text[*start] == '"', in_quotes = false;
  gsize at = *start;
  for (; at < row_end && (in_quotes || self->text[at] != self->separator); at++)
    in_quotes ^= is_quoted && self->text[at] == '"';
  return at;
}

static void append_changes(Writer *self, guint first) {
  for (guint i = first; i < self->changes->len; i++) {
    if (i > 0)
      g_string_append_c(self->scratch, self->separator);
    ms_csv_append(self->scratch, self->changes->pdata[i], self->separator);
  }
}

static bool write_changes(Writer *self, MsRow row, const MsRawRow *raw, GError **error) {
  gsize start = raw->start;
  guint column = 0;
  for (; column < self->changes->len && start <= raw->end; column++) {
    gsize next = scan_field(self, &start, raw->end), end = next;
    while (end > start && is_padding(self, end - 1))
      end--;
    if (self->changes->pdata[column]) {
      ms_csv_append(g_string_truncate(self->scratch, 0), self->changes->pdata[column],
                    self->separator);
      if (end > start && self->text[start] == '"' && *self->scratch->str != '"')
        g_string_append_c(g_string_prepend_c(self->scratch, '"'), '"');
      if (!replace(self, row, start, end, error))
        return false;
    }
    start = next + 1;
  }
  g_string_truncate(self->scratch, 0);
  append_changes(self, column);
  return self->scratch->len == 0 || replace(self, row, raw->end, raw->end, error);
}

static gsize line_break_length(const Writer *self, gsize at) {
  if (at >= self->length)
    return 0;
  return self->text[at] == '\r' && at + 1 < self->length && self->text[at + 1] == '\n' ? 2 : 1;
}

static guint count_fields(const Writer *self, const MsRawRow *raw) {
  guint count = 0;
  for (gsize start = raw->start; start <= raw->end; count++)
    start = scan_field(self, &start, raw->end) + 1;
  return count;
}

/* They follow the last row of data, or the header. */
static bool write_new_rows(Writer *self, const GArray *rows, bool last_is_gone, GError **error) {
  const MsSheetPlan *sheet = self->original.sheet;
  guint n_rows = ms_sheet_n_rows(sheet);
  const MsRawRow *last = n_rows ? ms_sheet_raw_row(sheet, n_rows - 1)
                                : ms_raw_row(sheet->raw, ms_raw_n_rows(sheet->raw) - 1);
  gsize first_end = ms_raw_row(sheet->raw, 0)->end, length = line_break_length(self, first_end);
  g_autofree char *line_break = length ? g_strndup(self->text + first_end, length) : g_strdup("\n");
  gsize at = last->end + (last_is_gone ? line_break_length(self, last->end) : 0);
  for (guint i = 0; i < rows->len; i++) {
    MsRow row = g_array_index(rows, MsRow, i);
    if (!find_changes(self, row, MS_DERIVED, error))
      return false;
    g_ptr_array_set_size(self->changes, (gint)MAX(self->changes->len, count_fields(self, last)));
    g_string_assign(self->scratch, last_is_gone ? "" : line_break);
    append_changes(self, 0);
    g_string_append(self->scratch, last_is_gone ? line_break : "");
    if (!replace(self, row, at, at, error))
      return false;
  }
  return true;
}

static bool write_rows(Writer *self, const GArray *new_rows, GError **error) {
  const MsSheetPlan *sheet = self->original.sheet;
  bool is_gone = false;
  for (guint index = 0; index < ms_sheet_n_rows(sheet); index++) {
    const MsRawRow *raw = ms_sheet_raw_row(sheet, index);
    MsRow row = ms_original_row(&self->original, index);
    is_gone = !ms_original_holds(&self->original, row);
    if (is_gone)
      ms_splicer_replace(self->splicer, raw->start, raw->end + line_break_length(self, raw->end),
                         "");
    else if (!find_changes(self, row, index, error) || !write_changes(self, row, raw, error))
      return false;
  }
  return write_new_rows(self, new_rows, is_gone, error);
}

static GArray *dup_new_rows(const MsOriginal *original, bool wanted) {
  const MsTable *table = original->pair->new_table;
  GArray *rows = g_array_new(false, false, sizeof(MsRow));
  for (guint i = 0; wanted && i < ms_table_n_stored_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    if (original->pair->rows->old_rows[row] == MS_NO_ROW && ms_original_holds(original, row))
      g_array_append_val(rows, row);
  }
  return rows;
}

/* A column that was renamed is known by its cells. If most of them changed too, it cannot be told
 * from a new one, and writing either its cells or the old ones might be wrong. */
static bool check_columns(const MsOriginal *original, GError **error) {
  const MsTablePair *pair = original->pair;
  guint place = 0;
  for (guint i = 0; i < ms_table_n_columns(pair->old_table); i++) {
    const MsColumn *was = ms_table_column(pair->old_table, i);
    if (pair->new_columns[i]) {
      place = ms_column_index(pair->new_columns[i]) + 1;
    } else if (place < ms_table_n_columns(pair->new_table) && !pair->old_columns[place]) {
      g_set_error(error, MS_ERROR, MS_ERROR_DATA,
                  _("%s: the column “%s” is gone, and “%s” has its place but not its values. "
                    "Rename that back, or import the file again."),
                  original->recipe->file, ms_column_name(was),
                  ms_column_name(ms_table_column(pair->new_table, place)));
      return false;
    }
  }
  return true;
}

static bool write_file(const MsOriginal *original, bool takes_new_rows, MsStage *stage,
                       GError **error) {
  const MsRecipe *recipe = original->recipe;
  g_autoptr(GBytes) decoded = ms_text_decode(recipe->bytes, recipe->encoding, error);
  if (!decoded || !check_columns(original, error))
    return false;
  g_autoptr(MsSplicer) splicer =
      ms_splicer_new(recipe->bytes, recipe->encoding, ms_stage_begin(stage, recipe->file));
  g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) scratch = g_string_new(NULL);
  g_autoptr(GArray) new_rows = dup_new_rows(original, takes_new_rows);
  Writer writer = {*original,
                   g_bytes_get_data(decoded, NULL),
                   g_bytes_get_size(decoded),
                   recipe->separator,
                   splicer,
                   changes,
                   scratch};
  if (!write_rows(&writer, new_rows, error))
    return false;
  ms_splicer_finish(splicer);
  return true;
}

/* Passives that were spelt out in a file go back only as they came. */
static bool check_made_up(const MsOriginal *original, GError **error) {
  const MsTable *imported = original->pair->old_table;
  for (guint i = 0; i < original->sheet->columns->len; i++) {
    const MsImportColumn *column = original->sheet->columns->pdata[i];
    const MsColumn *was = ms_table_find_column(imported, ms_column_name(column->target));
    const MsColumn *now = ms_original_column(original, column);
    for (guint k = 0; now && column != original->sheet->key && k < ms_table_n_rows(imported); k++) {
      MsRow old = ms_table_row(imported, k), row = original->pair->rows->new_rows[old];
      if (row == MS_NO_ROW)
        continue;
      g_autofree char *before = ms_value_dup_text(ms_cell_value(was, old));
      g_autofree char *after = ms_value_dup_text(ms_cell_value(now, row));
      if (!g_str_equal(before, after))
        return refuse_nested(original, row, error);
    }
  }
  return true;
}

static MsImportPlan *plan_again(MsDocument *document, const GPtrArray *recipes, GError **error) {
  g_autoptr(MsImportPlan) plan = ms_import_plan_new(NULL);
  /* References were told from other text by the project's names. */
  g_set_object(&plan->project, document);
  for (guint i = 0; i < recipes->len; i++) {
    const MsRecipe *recipe = recipes->pdata[i];
    g_autoptr(MsImportSource) source = ms_import_source_parse(
        recipe->file, recipe->bytes, &(MsTextOptions){recipe->encoding, recipe->separator}, error);
    if (!source)
      return NULL;
    if (source->kind != MS_SOURCE_TEXT) {
      g_set_error(error, MS_ERROR, MS_ERROR_FORMAT, _("The project’s copy of %s is damaged."),
                  recipe->file);
      return NULL;
    }
    ms_import_plan_add(plan, source, 0, recipe->options);
  }
  return ms_import_plan_make(plan, error) ? g_steal_pointer(&plan) : NULL;
}

static bool write_originals(MsDocument *document, const MsExportOptions *options, MsStage *stage,
                            GError **error) {
  g_autoptr(GPtrArray) recipes = ms_recipes_dup(document, error);
  if (recipes && recipes->len == 0)
    g_set_error_literal(error, MS_ERROR, MS_ERROR_DATA,
                        _("No CSV or TSV file was imported into this project, so there is no "
                          "original to write back."));
  g_autoptr(MsImportPlan) plan =
      recipes && recipes->len ? plan_again(document, recipes, error) : NULL;
  g_autoptr(MsDocument) imported = plan ? ms_import_finish(plan, NULL, error) : NULL;
  if (!imported)
    return false;

  g_autoptr(GPtrArray) pairs = ms_pair_tables(imported, document);
  g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < plan->sheets->len; i++) {
    const MsSheetPlan *sheet = plan->sheets->pdata[i];
    MsOriginal original = {i < recipes->len ? recipes->pdata[i] : NULL, sheet};
    if (sheet->is_joined)
      ms_stage_add(stage, original.recipe->file, g_bytes_get_data(sheet->source->bytes, NULL),
                   g_bytes_get_size(sheet->source->bytes));
    if (!sheet->table)
      continue;
    original.pair =
        ms_find_pair(pairs, ms_document_find_table(imported, ms_table_name(sheet->table)));
    if (!original.pair->new_table) /* the designer deleted the table */
      continue;
    if (!(original.recipe
              ? write_file(&original, g_hash_table_add(served, sheet->table), stage, error)
              : check_made_up(&original, error)))
      return false;
  }
  return true;
}

const MsExportFormat ms_export_original = {
    .name = "original",
    .title = N_("Original Files"),
    .detail = N_("Each imported CSV or TSV as it came, with only your changes"),
    .write = write_originals,
};
