#include "base/name.h"
#include "exchange/import/base-private.h"
#include "exchange/read/xlsx-baseline.h"

/* "Book (2).csv" need have nothing to do with "Book (1).csv". */
static bool has_most_rows_of(const MsRawSheet *raw, const MsSheetPlan *read) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint row = 0; row < ms_raw_n_rows(raw); row++)
    g_hash_table_add(firsts, (char *)ms_raw_cell(raw, row, 0));
  guint count = 0;
  for (guint row = 0; row < ms_sheet_n_rows(read); row++)
    count += g_hash_table_contains(firsts, ms_sheet_raw_cell(read, 0, row));
  return count * 2 > ms_sheet_n_rows(read);
}

const MsSheetPlan *ms_earlier_find_sheet(const MsEarlier *earlier, const MsSheetPlan *sheet) {
  const MsSheetPlan *found = NULL;
  if (sheet->host) {
    const MsSheetPlan *host = ms_earlier_find_sheet(earlier, sheet->host);
    for (guint i = 0; host && i < earlier->plan->sheets->len; i++) {
      const MsSheetPlan *read = earlier->plan->sheets->pdata[i];
      found = read->host == host && g_str_equal(read->raw->name, sheet->raw->name) ? read : found;
    }
    return found;
  }
  for (guint i = 0; earlier->plan && i < earlier->plan->sheets->len; i++) {
    const MsSheetPlan *read = earlier->plan->sheets->pdata[i];
    if (!read->table || !read->source)
      continue;
    if (ms_name_equal(read->raw->name, sheet->raw->name) &&
        (sheet->source->exported || ms_name_equal(read->source->name, sheet->source->name)))
      return read;
    bool is_named_alike = ms_name_equal(read->raw->name, sheet->raw->name) ||
                          g_str_equal(sheet->raw->name, sheet->source->stem);
    if (is_named_alike && ms_file_names_agree(read->source->name, sheet->source->name) &&
        has_most_rows_of(sheet->raw, read))
      found = read;
  }
  return found;
}

const MsTablePair *ms_earlier_find_pair(const MsEarlier *earlier, const MsSheetPlan *sheet) {
  const MsSheetPlan *read = ms_earlier_find_sheet(earlier, sheet);
  if (read)
    return ms_find_pair(earlier->pairs, read->outcome.table);
  for (guint i = 0; sheet->raw->baseline && i < ms_document_n_tables(sheet->source->exported); i++)
    if (ms_document_table(sheet->source->exported, i) == sheet->raw->baseline)
      return ms_find_pair(earlier->pairs, ms_document_table(earlier->document, i));
  return NULL;
}

/* A stat that reads a column of dice changes when those do. */
static const MsImportColumn *find_fields(const MsSheetPlan *sheet, const MsImportColumn *column) {
  if (column->formula)
    return ms_sheet_find_stand_in(sheet, column->target);
  return column->index == MS_DERIVED ? NULL : column;
}

static MsBaseColumn find_column(const MsSheetBase *self, const MsImportColumn *column) {
  const MsTablePair *pair = self->pair;
  const char *name = column->target ? ms_column_name(column->target) : "";
  const MsColumn *ours = ms_table_find_column(pair->new_table, name);
  MsBaseColumn was = {ours ? pair->old_columns[ms_column_index(ours)]
                           : ms_table_find_column(pair->old_table, name),
                      .is_deleted = !ours};
  if (!was.column || (!ours && pair->new_columns[ms_column_index(was.column)]))
    return (MsBaseColumn){0};
  if (!self->read)
    return was;
  guint index;
  if (!g_ptr_array_find(self->read->outcome.columns, was.column, &index))
    return (MsBaseColumn){0};
  was.read = self->read->columns->pdata[index];
  const MsImportColumn *old_fields = find_fields(self->read, was.read);
  const MsImportColumn *fields = find_fields(self->sheet, column);
  /* A field that is now read with another decimal mark says something else. */
  if (old_fields && fields && self->read->options->decimal == self->sheet->options->decimal) {
    was.old_fields = old_fields;
    was.fields = fields;
  }
  return was;
}

MsSheetBase *ms_base_new(const MsEarlier *earlier, const MsSheetPlan *sheet) {
  const MsTablePair *pair = sheet->table ? ms_earlier_find_pair(earlier, sheet) : NULL;
  if (!pair || !pair->rows ||
      !g_str_equal(ms_table_name(pair->new_table), ms_table_name(sheet->table)))
    return NULL;
  const MsSheetPlan *read = ms_earlier_find_sheet(earlier, sheet);
  MsSheetBase *self = g_new(MsSheetBase, 1);
  *self = (MsSheetBase){
      sheet,
      earlier,
      read,
      pair,
      .columns = g_new(MsBaseColumn, sheet->columns->len),
      .n_rows = read ? ms_sheet_n_rows(read) : ms_table_n_rows(pair->old_table),
      .own_names = g_hash_table_new(ms_name_hash, ms_name_equal),
      .text = g_string_new(NULL),
      .digits = g_string_new(NULL),
  };
  for (guint i = 0; i < sheet->columns->len; i++)
    self->columns[i] = find_column(self, sheet->columns->pdata[i]);
  return self;
}

void ms_base_free(MsSheetBase *self) {
  g_free(self->columns);
  g_clear_pointer(&self->rows, ms_alignment_free);
  g_hash_table_unref(self->own_names);
  g_string_free(self->text, true);
  g_string_free(self->digits, true);
  g_free(self);
}

MsRow ms_base_old_row(const MsSheetBase *self, guint base_row) {
  return self->read ? g_array_index(self->read->outcome.rows, MsRow, base_row)
                    : ms_table_row(self->pair->old_table, base_row);
}

MsRow ms_base_our_row(const MsSheetBase *self, guint base_row) {
  MsRow old = base_row == MS_UNPAIRED ? MS_NO_ROW : ms_base_old_row(self, base_row);
  return old == MS_NO_ROW ? MS_NO_ROW : self->pair->rows->new_rows[old];
}

const char *ms_base_key(const MsSheetBase *self, guint base_row) {
  if (self->read)
    return ms_sheet_key(self->read, base_row);
  const char *key =
      ms_cell_text(ms_table_key_column(self->pair->old_table), ms_base_old_row(self, base_row));
  return key ? key : "";
}

const char *ms_base_cell(const MsSheetBase *self, guint column, guint base_row) {
  const MsBaseColumn *was = &self->columns[column];
  if (!was->column || base_row == MS_UNPAIRED)
    return NULL;
  if (was->read)
    return ms_sheet_gives(self->read, was->read, base_row)
               ? ms_sheet_cell(self->read, was->read, base_row)
               : "";
  MsValue value = ms_baseline_value(was->column, ms_base_old_row(self, base_row), self->digits);
  ms_value_append(value, g_string_truncate(self->text, 0));
  if (value.kind == MS_VALUE_TEXT)
    ms_raw_tidy(self->text, 0);
  return self->text->str;
}

bool ms_texts_agree(const MsColumn *column, const char *a, const char *b) {
  if (g_str_equal(a, b))
    return true;
  MsType type = ms_column_spec(column)->type;
  if (!*a || !*b || *a == '=' || *b == '=')
    return false;
  if (type == MS_TYPE_REF || type == MS_TYPE_CHOICE)
    return ms_name_equal(a, b);
  g_autoptr(MsPool) pool = ms_type_is_numeric(type) ? NULL : ms_pool_new();
  MsValue value = ms_type_parse(type, a, pool);
  return value.kind != MS_VALUE_ERROR && ms_value_same(value, ms_type_parse(type, b, pool));
}

bool ms_base_says_the_same(const MsSheetBase *self, guint column, guint row) {
  const MsBaseColumn *was = &self->columns[column];
  const MsImportColumn *now = self->sheet->columns->pdata[column];
  guint base_row = self->rows->old_rows[row];
  const char *before = ms_base_cell(self, column, base_row);
  if (!before)
    return false;
  if (was->fields && g_str_equal(ms_sheet_raw_cell(self->read, was->old_fields->index, base_row),
                                 ms_sheet_raw_cell(self->sheet, was->fields->index, row)))
    return true;
  if (!was->read && g_str_equal(before, ms_sheet_raw_cell(self->sheet, now->index, row)))
    return true;
  return (!was->fields || was->fields == now) &&
         ms_texts_agree(now->target, before, ms_sheet_cell(self->sheet, now, row));
}
