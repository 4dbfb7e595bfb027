#include "sheet/entering.h"

#include "base/number.h"
#include "base/numeral.h"
#include "model/infer-type.h"
#include "model/rename.h"
#include "model/usual-form.h"

#include <string.h>

void ms_edit_enter_column(MsEdit *edit, MsColumn *column, const MsRow *rows,
                          const char *const *texts, guint count) {
  if (ms_edit_error(edit))
    return;
  g_autoptr(GPtrArray) forms = ms_column_dup_usual_forms(column, texts, count);
  g_autofree const char **entered = g_new(const char *, count + 1);
  for (guint i = 0; i < count; i++)
    entered[i] = forms->pdata[i] ? forms->pdata[i] : texts[i];
  ms_edit_type_column(edit, column, rows, entered, count);
}

void ms_edit_enter(MsEdit *edit, MsColumn *column, MsRow row, const char *text) {
  ms_edit_enter_column(edit, column, &row, &text, 1);
}

/* Whether `text` is a number with more than its digits: padded, grouped, full-width or in percent.
 */
static bool read_dressed_number(const char *text, MsNumeral *numeral) {
  double number = 0;
  if (!text || ms_number_parse(text, &number))
    return false;
  g_autofree char *bare = g_strstrip(g_strdup(text));
  return ms_numeral_read(bare, '.', numeral) && !numeral->lossy &&
         (!numeral->grouped || strchr(bare, ','));
}

static MsType infer_type(const MsColumn *column) {
  const MsTable *table = ms_column_table(column);
  MsInference inference = {0};
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    const char *text = ms_cell_text(column, ms_table_row(table, i));
    MsNumeral numeral;
    ms_inference_add(&inference, read_dressed_number(text, &numeral) ? numeral.text : text);
  }
  return ms_inference_type(&inference);
}

void ms_edit_settle_column_type(MsEdit *edit, MsColumn *column) {
  const MsTable *table = ms_column_table(column);
  MsColumnSpec spec = *ms_column_spec(column);
  MsType type = infer_type(column);
  if (type == spec.type ||
      (spec.type != MS_TYPE_TEXT && (spec.type != MS_TYPE_INT || type != MS_TYPE_NUMBER)))
    return;
  spec.type = type;
  ms_edit_change_column(edit, column, &spec);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsNumeral numeral;
    if (read_dressed_number(ms_cell_text(column, ms_table_row(table, i)), &numeral))
      ms_edit_set(edit, column, ms_table_row(table, i), numeral.text);
  }
}
