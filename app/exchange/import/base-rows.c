/* Which row of the base each row of the sheet is. The matcher says so by names and cells, unless
 * the sheet is a workbook of ours whose row numbers have moved with their rows. */
#include "base/name.h"
#include "exchange/import/base-private.h"

typedef struct {
  MsRowReader reader;
  const MsSheetBase *base;
  const GArray *columns; /* guint: those of the sheet that are compared, after the key */
} Reader;

/* Most values are defaults, which would make any two rows alike. */
static const char *unless_default(const MsImportColumn *column, const char *text) {
  return *text && g_strcmp0(text, ms_column_spec(column->target)->default_text) != 0 ? text : NULL;
}

static const char *read_base(const MsRowReader *reader, guint column, MsRow row) {
  const Reader *self = (const Reader *)reader;
  if (column == 0)
    return ms_base_key(self->base, row);
  guint index = g_array_index(self->columns, guint, column - 1);
  return unless_default(self->base->sheet->columns->pdata[index],
                        ms_base_cell(self->base, index, row));
}

static const char *read_sheet(const MsRowReader *reader, guint column, MsRow row) {
  const Reader *self = (const Reader *)reader;
  const MsSheetPlan *sheet = self->base->sheet;
  if (column == 0)
    return ms_sheet_key(sheet, row);
  const MsImportColumn *read =
      sheet->columns->pdata[g_array_index(self->columns, guint, column - 1)];
  return unless_default(read, ms_sheet_cell(sheet, read, row));
}

typedef struct {
  Reader readers[MS_N_AGES];
  GArray *columns;
  GPtrArray *targets;
} Comparison;

static MsRowMatch begin_comparison(Comparison *self, MsSheetBase *base) {
  const MsSheetPlan *sheet = base->sheet;
  self->columns = g_array_new(false, false, sizeof(guint));
  self->targets = g_ptr_array_new();
  g_ptr_array_add(self->targets, ms_table_key_column(sheet->table));
  for (guint i = 0; i < sheet->columns->len; i++) {
    MsColumn *target = ((const MsImportColumn *)sheet->columns->pdata[i])->target;
    if (base->columns[i].column && target != self->targets->pdata[0]) {
      g_array_append_val(self->columns, i);
      g_ptr_array_add(self->targets, target);
    }
  }
  self->readers[MS_OLD] = (Reader){{base->n_rows, .read = read_base}, base, self->columns};
  self->readers[MS_NEW] =
      (Reader){{ms_sheet_n_rows(sheet), .read = read_sheet}, base, self->columns};
  base->rows = ms_alignment_new(base->n_rows, ms_sheet_n_rows(sheet));
  /* Only in a workbook of ours can a row be renamed. */
  return (MsRowMatch){{&self->readers[MS_OLD].reader, &self->readers[MS_NEW].reader},
                      self->targets,
                      base->rows,
                      .keeps_names = !sheet->raw->baseline};
}

/* From 1; 0 for none. */
static guint number_of(const MsSheetPlan *sheet, guint row) {
  return sheet->raw->ids ? sheet->raw->ids[g_array_index(sheet->layout.rows, guint, row)] : 0;
}

static guint base_number_of(const MsSheetBase *self, guint base_row) {
  return self->read ? number_of(self->read, base_row) : base_row + 1;
}

static guint count_equal_cells(const MsSheetBase *self, guint row, guint base_row) {
  guint count = 0;
  for (guint i = 0; i < self->sheet->columns->len; i++) {
    const MsImportColumn *column = self->sheet->columns->pdata[i];
    count += column != self->sheet->key && g_strcmp0(ms_base_cell(self, i, base_row),
                                                     ms_sheet_cell(self->sheet, column, row)) == 0;
  }
  return count;
}

/* By data row, the base row that has its number or MS_UNPAIRED. NULL if the sheet has no numbers,
 * or they were left behind, as sorting or shifting the visible cells alone does. That shows in a
 * row that is surely another than its number says; a name does not show it, if the cells go with
 * the number. */
static guint *dup_numbered_rows(const MsSheetBase *self) {
  g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL); /* each base row plus 1 */
  for (guint base_row = self->n_rows; base_row-- > 0;)
    g_hash_table_insert(by_number, GUINT_TO_POINTER(base_number_of(self, base_row)),
                        GUINT_TO_POINTER(base_row + 1));
  g_hash_table_remove(by_number, NULL);
  g_autofree guint *numbered = g_new(guint, ms_sheet_n_rows(self->sheet));
  bool has_any = false;
  for (guint row = 0; row < ms_sheet_n_rows(self->sheet); row++) {
    guint number = number_of(self->sheet, row), matched = self->rows->old_rows[row];
    numbered[row] = GPOINTER_TO_UINT(g_hash_table_lookup(by_number, GUINT_TO_POINTER(number))) - 1;
    has_any |= number > 0;
    if (number == 0 || matched == MS_UNPAIRED || self->rows->doubtful[matched])
      continue;
    if (base_number_of(self, matched) == number)
      numbered[row] = matched;
    else if (!self->sheet->key || numbered[row] == MS_UNPAIRED ||
             count_equal_cells(self, row, numbered[row]) <= count_equal_cells(self, row, matched))
      return NULL;
  }
  return has_any ? g_steal_pointer(&numbered) : NULL;
}

/* A row without a number is new, unless it has a base row's name. One without a name loses its
 * number when its visible cells are cut and pasted, so a sure match will do. Of copies, which share
 * a number, the original is the one that was matched, or else the first. */
static void pair_by_number(const MsSheetBase *self, const guint *numbered) {
  guint n_rows = ms_sheet_n_rows(self->sheet);
  for (guint row = 0; row < n_rows; row++) {
    guint matched = self->rows->old_rows[row];
    if (matched == MS_UNPAIRED)
      continue;
    bool holds = numbered[row] != MS_UNPAIRED ? numbered[row] == matched
                 : self->sheet->key
                     ? ms_name_equal(ms_base_key(self, matched), ms_sheet_key(self->sheet, row))
                     : !self->rows->doubtful[matched];
    ms_alignment_set(self->rows, holds ? matched : MS_UNPAIRED, row);
  }
  for (guint row = 0; row < n_rows; row++)
    if (numbered[row] != MS_UNPAIRED && self->rows->new_rows[numbered[row]] == MS_UNPAIRED)
      ms_alignment_set(self->rows, numbered[row], row);
}

/* The file may have a row under the name that the project has given it. */
static void pair_by_our_name(const MsSheetBase *self) {
  g_autofree guint *missing = ms_row_map_new(self->pair->new_table); /* base rows, by ours */
  for (guint base_row = 0; base_row < self->n_rows; base_row++)
    if (self->rows->new_rows[base_row] == MS_UNPAIRED &&
        ms_base_our_row(self, base_row) != MS_NO_ROW)
      missing[ms_base_our_row(self, base_row)] = base_row;
  for (guint row = 0; row < ms_sheet_n_rows(self->sheet); row++) {
    MsRow ours = self->rows->old_rows[row] == MS_UNPAIRED
                     ? ms_table_find_row(self->pair->new_table, ms_sheet_key(self->sheet, row))
                     : MS_NO_ROW;
    if (ours != MS_NO_ROW && missing[ours] != MS_UNPAIRED) {
      ms_alignment_set(self->rows, missing[ours], row);
      missing[ours] = MS_UNPAIRED;
    }
  }
}

static void finish_pairs(const MsSheetBase *self) {
  g_autofree guint *numbered = self->sheet->raw->baseline ? dup_numbered_rows(self) : NULL;
  if (numbered)
    pair_by_number(self, numbered);
  if (!self->sheet->key)
    return;
  pair_by_our_name(self);
  for (guint row = 0; row < ms_sheet_n_rows(self->sheet); row++) {
    const char *name = ms_sheet_key(self->sheet, row);
    guint base_row = self->rows->old_rows[row];
    if (base_row == MS_UNPAIRED || !g_str_equal(name, ms_base_key(self, base_row)))
      g_hash_table_insert(self->own_names, (char *)name, GUINT_TO_POINTER(row + 1));
  }
}

void ms_bases_pair_rows(const GPtrArray *bases) {
  g_autofree Comparison *comparisons = g_new(Comparison, bases->len);
  g_autofree MsRowMatch *matches = g_new(MsRowMatch, bases->len);
  for (guint i = 0; i < bases->len; i++)
    matches[i] = begin_comparison(&comparisons[i], bases->pdata[i]);
  ms_match_rows(matches, bases->len);
  for (guint i = 0; i < bases->len; i++) {
    finish_pairs(bases->pdata[i]);
    g_array_unref(comparisons[i].columns);
    g_ptr_array_unref(comparisons[i].targets);
  }
}
