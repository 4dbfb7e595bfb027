#include "exchange/import/original/original.h"

#include "exchange/export.h"
#include "exchange/import/import.h"

#include <glib/gi18n.h>

typedef struct {
  const MsOriginal *original;
  MsRewriter *rewriter;
  GString *scratch;
  const MsPassiveStyle *style;
} Writer;

/* Such a game takes a 0 or a blank for the parent's value. */
static bool would_inherit(const MsOriginal *original, const MsColumn *column, MsRow row,
                          MsValue value) {
  MsRow parent = original->sheet->zero_inherits ? ms_original_parent(original, row) : MS_NO_ROW;
  double number = 1;
  ms_value_get_number(value, &number);
  bool is_nothing = value.kind == MS_VALUE_EMPTY || (value.kind != MS_VALUE_BOOL && number == 0);
  return is_nothing && parent != MS_NO_ROW && ms_column_spec(column)->role == MS_ROLE_VALUE &&
         !ms_value_same(value, ms_cell_value(column, parent));
}

static bool refuse(const MsColumn *column, const char *cause, GError **error) {
  g_set_error(error, MS_ERROR, MS_ERROR_DATA, "%s: %s", ms_column_name(column), cause);
  return false;
}

/* `index` is the row's among the data rows, or MS_DERIVED for a new one. */
static bool set_fields(Writer *self, const MsImportColumn *column, MsRow row, guint index,
                       GError **error) {
  const MsOriginal *original = self->original;
  const MsColumn *now = ms_original_column(original, column);
  if (column->nesting == MS_NESTING_PASSIVES && now && !ms_column_is_users(now))
    return ms_original_set_passives(original, self->style, column, row, index, self->rewriter,
                                    error);
  const char *imported = index == MS_DERIVED ? "" : ms_sheet_cell(original->sheet, column, index);
  MsValue value;
  if (!ms_original_change(original, column, row, imported, &value)) {
    /* A new row is written in full, for a game that knows none of our defaults. */
    if (index != MS_DERIVED || !now || ms_column_spec(now)->role != MS_ROLE_VALUE ||
        ms_rewriter_is_set(self->rewriter, column))
      return true;
    value = ms_cell_value(now, row);
  } else if (now && would_inherit(original, now, row, value)) {
    return refuse(now, _("the game would take its 0 or blank for the parent’s value."), error);
  }
  if (column->nesting)
    return ms_original_set_parts(original, column, index, value, self->rewriter) ||
           refuse(now, _("the value does not fit the file’s nested columns."), error);
  ms_original_spell(original, column, value, g_string_truncate(self->scratch, 0));
  ms_rewriter_set(self->rewriter, column, self->scratch->str);
  return true;
}

static bool write_row(Writer *self, MsRow row, guint index, GError **error) {
  const MsSheetPlan *sheet = self->original->sheet;
  bool ok = true;
  for (guint i = 0; ok && i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    ok = column->formula || column->is_inner || set_fields(self, column, row, index, error);
  }
  ok = ok && (index == MS_DERIVED ? ms_rewriter_add_row(self->rewriter, error)
                                  : ms_rewriter_change_row(self->rewriter, index, error));
  return ok || ms_original_blame(self->original, sheet->raw->label, row, error);
}

static bool write_rows(const MsOriginal *original, bool takes_new_rows, MsRewriter *rewriter,
                       GError **error) {
  g_autoptr(GString) scratch = g_string_new(NULL);
  g_autoptr(MsPassiveStyle) style = ms_passive_style_new(original->sheet);
  Writer writer = {original, rewriter, scratch, style};
  for (guint index = 0; index < ms_sheet_n_rows(original->sheet); index++) {
    MsRow row = ms_original_row(original, index);
    if (!ms_original_holds(original, row))
      ms_rewriter_delete_row(rewriter, index);
    else if (!write_row(&writer, row, index, error))
      return false;
  }
  const MsTable *table = original->pair->new_table;
  guint n_rows = takes_new_rows ? ms_table_n_stored_rows(table) : 0;
  for (guint i = 0; i < n_rows; i++) {
    MsRow row = ms_table_row(table, i);
    if (original->pair->rows->old_rows[row] == MS_NO_ROW && ms_original_holds(original, row) &&
        !write_row(&writer, row, MS_DERIVED, error))
      return false;
  }
  return true;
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

static bool reads_the_file(const MsOriginal *original, const MsImportColumn *bound) {
  const char *stat = ms_column_name(bound->target);
  MsFault fault;
  g_autoptr(MsFormula) formula = ms_formula_compile(bound->formula, &fault);
  return ms_formula_n_names(formula) > 0 &&
         (g_hash_table_contains(original->sheet->options->bindings, stat) ||
          g_hash_table_contains(original->sheet->guesses, stat));
}

/* A number typed over such a stat cannot be taken apart into the columns that the game reads. */
static bool check_bound_stat(const MsOriginal *original, const MsImportColumn *bound,
                             GError **error) {
  const MsColumn *stat = bound->formula ? ms_original_column(original, bound) : NULL;
  if (!stat || !reads_the_file(original, bound) || !ms_column_holds(stat, bound->formula))
    return true;
  for (guint index = 0; index < ms_sheet_n_rows(original->sheet); index++) {
    MsRow row = ms_original_row(original, index);
    if (!ms_original_holds(original, row) || ms_cell_source(stat, row).formula)
      continue;
    MsValue read = ms_cell_try(stat, row, bound->formula);
    if (read.kind == MS_VALUE_ERROR || read.kind == MS_VALUE_EMPTY ||
        ms_value_same(read, ms_cell_value(stat, row)))
      continue;
    g_autofree char *cause = g_strdup_printf(
        _("the game would not get this value. Type %s again, and change those columns instead."),
        bound->formula);
    refuse(stat, cause, error);
    return ms_original_blame(original, original->sheet->raw->label, row, error);
  }
  return true;
}

static bool check_changes(const MsOriginal *original, GError **error) {
  for (guint i = 0; i < original->sheet->columns->len; i++)
    if (!check_bound_stat(original, original->sheet->columns->pdata[i], error))
      return false;
  return check_columns(original, error);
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

/* The files as they were imported, beside the project as it is. */
typedef struct {
  const GPtrArray *recipes; /* one for each of the plan's first sheets */
  const MsImportPlan *plan;
  MsDocument *imported;
  const GPtrArray *pairs;
} Originals;

static MsOriginal original_at(const Originals *self, guint index) {
  const MsSheetPlan *sheet = self->plan->sheets->pdata[index];
  return (MsOriginal){
      index < self->recipes->len ? self->recipes->pdata[index] : NULL, sheet,
      ms_find_pair(self->pairs,
                   ms_document_find_table(self->imported, ms_table_name(sheet->table))),
      ms_find_pair(self->pairs, ms_document_table(self->imported, MS_TABLE_PASSIVES))};
}

/* The index of the first sheet that went to the table, or past the last. */
static guint find_first_for(const Originals *self, const MsTable *table) {
  guint index = 0;
  while (index < self->plan->sheets->len &&
         ((MsSheetPlan *)self->plan->sheets->pdata[index])->table != table)
    index++;
  return index;
}

static bool write_file(const Originals *self, guint index, MsStage *stage, GError **error) {
  const MsRecipe *recipe = self->recipes->pdata[index];
  const MsSheetPlan *sheet = self->plan->sheets->pdata[index];
  guint first =
      find_first_for(self, sheet->is_joined ? ms_document_table(self->plan->draft, MS_TABLE_BREEDS)
                                            : sheet->table);
  bool has_rows = first < self->plan->sheets->len && (sheet->table || sheet->is_joined);
  MsOriginal original =
      has_rows ? original_at(self, sheet->is_joined ? first : index) : (MsOriginal){0};
  if (has_rows && !original.pair->new_table) /* the designer deleted the table */
    return true;

  g_autoptr(MsRewriter) rewriter =
      ms_rewriter_new(recipe, sheet, ms_stage_begin(stage, recipe->file), error);
  bool ok = rewriter != NULL;
  if (ok && has_rows && sheet->is_joined)
    ok = ms_original_write_joined(&original, sheet, rewriter, error);
  else if (ok && has_rows)
    ok = check_changes(&original, error) && write_rows(&original, index == first, rewriter, error);
  if (ok)
    ms_rewriter_finish(rewriter);
  return ok;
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
  Originals originals = {recipes, plan, imported, pairs};
  for (guint i = 0; i < recipes->len; i++)
    if (!write_file(&originals, i, stage, error))
      return false;
  return true;
}

const MsExportFormat ms_export_original = {
    .name = "original",
    .title = N_("Original Files"),
    .detail = N_("Each imported CSV or TSV as it came, with only your changes"),
    .write = write_originals,
};
