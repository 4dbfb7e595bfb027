#include "model/infer-type.h"

#include "base/number.h"
#include "base/numeral.h"
#include "formula/formula.h"

#include <string.h>

#define BIT(type) (1U << (type))

static const MsType narrowest_first[] = {MS_TYPE_INT, MS_TYPE_NUMBER, MS_TYPE_BOOL, MS_TYPE_ROLL,
                                         MS_TYPE_COLOR};
static const guint whole_types = BIT(MS_TYPE_INT) | BIT(MS_TYPE_NUMBER) | BIT(MS_TYPE_ROLL);

static guint number_types(const char *text) {
  MsNumeral numeral;
  double number;
  if (!ms_numeral_read(text, '.', &numeral) || numeral.lossy)
    return 0;
  if (!numeral.whole || strpbrk(text, ".eE"))
    return BIT(MS_TYPE_NUMBER);
  bool exact_as_double = ms_number_parse(text, &number) && ABS(number) < 0x1p53;
  return exact_as_double ? whole_types : BIT(MS_TYPE_INT);
}

static guint types_that_hold(const char *text) {
  static const char *const flags[] = {"true", "false", NULL};
  MsPlain plain = ms_numeral_plain(text);
  if (plain)
    return plain == MS_PLAIN_WHOLE ? whole_types : BIT(MS_TYPE_NUMBER);

  double number;
  MsRoll roll;
  guint32 rgb;
  if (ms_number_parse(text, &number))
    return number_types(text);
  if (ms_word_is_among(text, flags))
    return BIT(MS_TYPE_BOOL);
  /* "d20" and "#123" are as likely to be codes, and "red" a word. */
  if (g_ascii_isdigit(*text) && !(*text == '0' && g_ascii_isdigit(text[1])) &&
      ms_roll_parse(text, &roll))
    return BIT(MS_TYPE_ROLL);
  if (*text == '#' && strlen(text) == strlen("#rrggbb") && ms_color_parse(text, &rgb))
    return BIT(MS_TYPE_COLOR);
  return 0;
}

void ms_inference_add(MsInference *inference, const char *text) {
  if (!text || !*text || inference->ruled_out == G_MAXUINT || ms_word_is_error(text))
    return;
  if (*text != '=') {
    inference->ruled_out |= ~types_that_hold(text);
    inference->n_values++;
  } else if (g_ascii_strcasecmp(text, "=none") != 0) {
    /* Among numbers a formula is one more, and an int column would round it. One that reads other
     * cells makes a column of numbers by itself, while "=1+1" may be only text. */
    MsFault fault;
    g_autoptr(MsFormula) formula = ms_formula_compile(text, &fault);
    inference->ruled_out |= formula ? ~BIT(MS_TYPE_NUMBER) : G_MAXUINT;
    inference->n_values +=
        formula && ms_formula_n_names(formula) + ms_formula_n_tables(formula) > 0;
  }
}

MsType ms_inference_type(const MsInference *inference) {
  for (guint i = 0; inference->n_values > 0 && i < G_N_ELEMENTS(narrowest_first); i++)
    if (!(inference->ruled_out & BIT(narrowest_first[i])))
      return narrowest_first[i];
  return MS_TYPE_TEXT;
}

static MsType infer_type(const MsColumn *column) {
  const MsTable *table = ms_column_table(column);
  const MsRow *rows = ms_table_rows(table);
  MsInference inference = {0};
  for (guint i = 0, n = ms_table_n_rows(table); i < n; i++)
    ms_inference_add(&inference, ms_cell_text(column, rows[i]));
  return ms_inference_type(&inference);
}

void ms_edit_infer_column_type(MsEdit *edit, MsColumn *column) {
  MsColumnSpec spec = *ms_column_spec(column);
  spec.type = infer_type(column);
  ms_edit_change_column(edit, column, &spec);
}
