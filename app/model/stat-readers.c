#include "model/stat-readers.h"

#include "base/name.h"
#include "model/known-names.h"

typedef enum { OF_OWN_ROW, OF_ANY_ROW } Whose;

static bool formula_reads(const MsFormula *formula, const char *stat, Whose whose) {
  for (guint i = 0; formula && i < ms_formula_n_names(formula); i++) {
    const char *name = ms_formula_name(formula, i);
    const char *dot = whose == OF_ANY_ROW ? strrchr(name, '.') : NULL;
    if (ms_name_equal(dot ? dot + 1 : name, stat))
      return true;
  }
  return false;
}

bool ms_cell_reads_stat(const MsColumn *column, MsRow row, const char *stat) {
  for (MsSource at = ms_cell_source(column, row); at.formula;
       at = ms_cell_source_above(column, at.holder)) {
    if (formula_reads(at.formula, stat, OF_OWN_ROW))
      return true;
    if (!ms_formula_uses_inherited(at.formula) || at.holder == MS_NO_ROW)
      break;
  }
  return false;
}

static bool column_reads(const MsColumn *column, const char *stat) {
  const MsTable *table = ms_column_table(column);
  for (guint i = 0; ms_column_n_filled(column) > 0 && i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    const char *text = ms_cell_text(column, row);
    MsFault fault;
    g_autoptr(MsFormula) rule = text && ms_column_spec(column)->type == MS_TYPE_RULE
                                    ? ms_rule_compile(ms_table_document(table), text, &fault)
                                    : NULL;
    if (formula_reads(rule || !text ? rule : ms_cell_source(column, row).formula, stat, OF_ANY_ROW))
      return true;
  }
  return false;
}

bool ms_document_reads_stat(MsDocument *document, const char *stat) {
  for (MsTableKind kind = MS_TABLE_USER; kind-- > 0;) {
    const MsTable *table = ms_document_table(document, kind);
    for (guint i = 0; i < ms_table_n_columns(table); i++)
      if (column_reads(ms_table_column(table, i), stat))
        return true;
  }
  return false;
}
