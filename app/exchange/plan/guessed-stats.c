/* Without hp and damage the first fight means nothing, so when no header gives one of them, the
 * sheet is searched for its other usual forms: a least and a most, or a key further inside. */
#include "exchange/plan/formula-inputs.h"
#include "exchange/plan/planning.h"
#include "model/headers.h"

#include <string.h>

static char *dup_folded_key(const MsInput *input) {
  const char *dot = strrchr(input->name, '.');
  return ms_header_dup_folded(dot ? dot + 1 : input->name);
}

/* Whether the input is called `before`, a word for the stat, and `after`. */
static bool is_called(const MsInput *input, const char *before, const char *stat,
                      const char *after) {
  g_autofree char *folded = dup_folded_key(input);
  if (!g_str_has_prefix(folded, before) || !g_str_has_suffix(folded + strlen(before), after))
    return false;
  folded[strlen(folded) - strlen(after)] = '\0';
  return ms_header_means(folded + strlen(before), stat);
}

/* Of those with that name, the one that most rows have. */
static const MsInput *find_input(const GArray *inputs, const char *before, const char *stat,
                                 const char *after) {
  const MsInput *best = NULL;
  for (guint i = 0; i < inputs->len; i++) {
    const MsInput *input = &g_array_index(inputs, MsInput, i);
    if ((!best || input->n_rows > best->n_rows) && is_called(input, before, stat, after))
      best = input;
  }
  return best;
}

/* Two attacks may be numbered as two ends are, but then the first is sometimes the greater. */
static bool are_ends(const MsSheetPlan *sheet, const MsInput *least, const MsInput *most) {
  const MsImportColumn *low = least ? ms_sheet_find_header(sheet, least->name) : NULL;
  const MsImportColumn *high = most ? ms_sheet_find_header(sheet, most->name) : NULL;
  if (!low || !high || low->profile.n_plain_whole < low->profile.n_filled ||
      high->profile.n_plain_whole < high->profile.n_filled)
    return false;
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *top = ms_sheet_cell(sheet, high, row);
    if (*top && g_ascii_strtod(ms_sheet_cell(sheet, low, row), NULL) > g_ascii_strtod(top, NULL))
      return false;
  }
  return true;
}

char *ms_sheet_dup_guess(const MsSheetPlan *sheet, const char *stat) {
  static const struct {
    const char *before[2], *after[2];
  } ends[] = {
      {{"min", "max"}, {"", ""}},
      {{"", ""}, {"min", "max"}},
      {{"최소", "최대"}, {"", ""}},
      {{"", ""}, {"1", "2"}},
  };
  g_autoptr(GArray) inputs = ms_sheet_dup_inputs(sheet);
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
    const MsInput *least = find_input(inputs, ends[i].before[0], stat, ends[i].after[0]);
    const MsInput *most = find_input(inputs, ends[i].before[1], stat, ends[i].after[1]);
    if (!are_ends(sheet, least, most))
      continue;
    GString *formula = g_string_new("=roll(");
    ms_input_append_term(least, formula);
    ms_input_append_term(most, g_string_append(formula, ", "));
    return g_string_free(g_string_append_c(formula, ')'), false);
  }
  /* A header that simply means the stat has been mapped by now, unless the designer moved it. */
  const MsInput *input = find_input(inputs, "", stat, "");
  const MsImportColumn *column = input ? ms_sheet_find_header(sheet, input->name) : NULL;
  if (!input || input->n_rows * 2 <= ms_sheet_n_rows(sheet) ||
      (column && !column->resembled && !strchr(input->name, '.')))
    return NULL;
  GString *formula = g_string_new("=");
  ms_input_append_term(input, formula);
  return g_string_free(formula, false);
}
