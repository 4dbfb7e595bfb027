/* One row is chosen as the header, and each other row gets one reason to be skipped, or none. No
 * later step takes a choice back: the notes list the lines, and the options overrule them. */
#include "exchange/plan/layout.h"

#include "base/name.h"
#include "base/numeral.h"
#include "exchange/read/notes.h"
#include "model/headers.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

enum { SAMPLE_ROWS = 60, MAX_LEADING_ROWS = 1000, MAX_DESCRIPTIONS = 5 };

bool ms_text_starts_comment(const char *text) {
  guint32 rgb;
  if (*text == '#')
    return !g_ascii_isdigit(text[1]) && !ms_color_parse(text, &rgb) && !ms_word_is_error(text);
  return (text[0] == '/' && text[1] == '/') || (text[0] == '`' && g_str_has_prefix(text, "```"));
}

/* Its first row is the header, and all others are data. */
static bool is_plain(const MsRawSheet *sheet) {
  return sheet->kind == MS_RAW_RECORDS || sheet->kind == MS_RAW_TYPED;
}

static guint width_of(const MsRawSheet *sheet, guint row) {
  return ms_raw_row(sheet, row)->width;
}

static bool is_comment(const MsRawSheet *sheet, guint row) {
  const char *first = ms_raw_cell(sheet, row, 0);
  if (*first != '#' || !g_ascii_isdigit(first[1]))
    return ms_text_starts_comment(first);
  /* "#1 fan" is a name, but "#1003" beside 1002 is a row commented out. */
  return width_of(sheet, row) == 1 ||
         (row > 0 && ms_numeral_plain(ms_raw_cell(sheet, row - 1, 0))) ||
         (row + 1 < ms_raw_n_rows(sheet) && ms_numeral_plain(ms_raw_cell(sheet, row + 1, 0)));
}

static const char *uncommented(const MsRawSheet *sheet, guint row, guint column) {
  const char *text = ms_raw_cell(sheet, row, column);
  if (column > 0 || !is_comment(sheet, row))
    return text;
  bool is_tag = g_str_has_prefix(text, "##") && g_ascii_isalpha(text[2]); /* ##var */
  return is_tag ? "" : text + strspn(text, "#/ ");
}

/* A number, dice, a formula, or the error that a spreadsheet's formula gave. */
static bool is_value(const char *text) {
  MsRoll roll;
  char plain[MS_NUMERAL_SIZE];
  return ms_numeral_is_number(ms_numeral_unbracket(text, plain)) || *text == '=' ||
         (g_ascii_isdigit(*text) && ms_roll_parse(text, &roll)) || ms_word_is_error(text);
}

/* Whether the text, up to the first of `stops`, is one of `words`. */
static bool starts_with_word(const char *text, const char *stops, const char *const *words) {
  g_autofree char *word = g_strchomp(g_strndup(text, strcspn(text, stops)));
  return ms_word_is_among(word, words);
}

typedef struct {
  guint n_filled, n_values;
  guint n_usual;       /* cells that are usual headers */
  guint n_identifiers; /* cells that a programmer could have named a field */
  bool is_comment, is_types, follows_blank;
} RowCounts;

static RowCounts count_cells(const MsRawSheet *sheet, guint row) {
  static const char *const types[] = {
      "int",    "uint", "integer", "long",   "short",  "byte",    "float", "double", "real",
      "number", "num",  "decimal", "string", "str",    "text",    "char",  "bool",   "boolean",
      "enum",   "list", "array",   "map",    "vector", "varchar", "ref",   "choice", "roll",
      "정수",   "실수", "숫자",    "문자",   "문자열", NULL};
  RowCounts counts = {.is_comment = is_comment(sheet, row),
                      .follows_blank = row > 0 && width_of(sheet, row - 1) == 0};
  guint n_types = 0;
  for (guint column = 0; column < width_of(sheet, row); column++) {
    const char *text = uncommented(sheet, row, column);
    counts.n_filled += *text != '\0';
    if (is_value(text)) {
      counts.n_values++;
    } else if (*text) {
      counts.n_usual += ms_header_is_usual(text);
      counts.n_identifiers += !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.")];
      n_types += starts_with_word(text, "[<(,?#:" G_CSET_DIGITS, types);
    }
  }
  counts.is_types = n_types > 1 && n_types * 3 >= counts.n_filled * 2 && counts.n_values == 0;
  return counts;
}

/* The first test that tells the two apart decides, and else the earlier row stays. */
static bool is_better_header(RowCounts later, RowCounts best) {
  if (later.n_usual != best.n_usual)
    return later.n_usual > best.n_usual;
  if (later.is_comment != best.is_comment)
    return best.is_comment;
  if (later.n_usual > 0)
    return later.n_identifiers > best.n_identifiers || later.n_filled > best.n_filled + 1;
  return later.follows_blank || later.n_filled > best.n_filled + 1 ||
         later.n_filled >= 2 * best.n_filled;
}

/* The best of the rows above the data, which starts at the first full row of values. In a sheet of
 * only words, it starts below the first full row. */
static gint find_header(const MsRawSheet *sheet) {
  g_autoptr(GArray) sample = g_array_new(false, false, sizeof(RowCounts));
  guint full = 0, n_values = 0, n_rows = MIN(ms_raw_n_rows(sheet), MAX_LEADING_ROWS);
  for (guint row = 0, seen = 0; row < n_rows && seen < SAMPLE_ROWS; row++) {
    RowCounts counts = count_cells(sheet, row);
    g_array_append_val(sample, counts);
    if (counts.n_filled > 0 && !counts.is_comment) {
      seen++;
      full = MAX(full, counts.n_filled);
      n_values += counts.n_values;
    }
  }
  gint found = MS_NO_HEADER;
  RowCounts best = {0};
  for (guint row = 0; row < sample->len; row++) {
    RowCounts counts = g_array_index(sample, RowCounts, row);
    if (g_str_equal(ms_raw_cell(sheet, row, 0), "##var"))
      return (gint)row;
    if (counts.is_types || counts.n_filled < (full > 2 ? 2 : 1))
      continue;
    /* Headers can be numbers, as in "level,1,2,3", and a title can hold one: "Version,3". */
    bool is_data = counts.n_values > 0 &&
                   (best.n_usual > 0 || counts.n_usual < (found == MS_NO_HEADER ? 1 : 2));
    bool is_wide = counts.n_filled * 2 > full || (counts.n_usual > 0 && !counts.is_comment);
    if (!is_data && is_wide && (found == MS_NO_HEADER || is_better_header(counts, best))) {
      found = (gint)row;
      best = counts;
    }
    bool is_full = counts.n_filled == full;
    if (!counts.is_comment && (n_values ? is_data && (is_full || best.n_usual > 0) : is_full))
      break;
  }
  return found;
}

static bool is_words(const MsRawSheet *sheet, guint row) {
  RowCounts counts = count_cells(sheet, row);
  return counts.n_values == 0 && counts.n_filled > 0 && !counts.is_types &&
         (!counts.is_comment || g_str_equal(ms_raw_cell(sheet, row, 0), "##var"));
}

/* Whether the row below `upper` names the columns that a merged or blank header spans, while
 * `upper` alone names others. */
static bool are_two_headers(const MsRawSheet *sheet, guint upper) {
  guint data = upper + 2, n_upper = 0;
  while (data < ms_raw_n_rows(sheet) && data < upper + SAMPLE_ROWS &&
         count_cells(sheet, data).n_values == 0)
    data++;
  if (data >= ms_raw_n_rows(sheet) || !is_words(sheet, upper) || !is_words(sheet, upper + 1))
    return false;
  bool spans = false, stands_alone = false;
  for (guint column = 0; column < sheet->width; column++) {
    const char *high = uncommented(sheet, upper, column),
               *low = uncommented(sheet, upper + 1, column);
    const char *value = ms_raw_cell(sheet, data, column);
    spans |= !*high && *low && n_upper > 0 && (is_value(value) || is_comment(sheet, upper + 1));
    stands_alone |= *high && (!*low || g_str_equal(high, low)) && *value;
    n_upper += *high != '\0';
  }
  return spans && stands_alone && n_upper > 1;
}

/* A lower name that comes again, or is in a numbered group, has the one above before it:
 * "growth.hp", "monster1.count". */
static void join_headers(MsLayout *layout, const MsRawSheet *sheet, guint upper) {
  guint width = MAX(width_of(sheet, upper), width_of(sheet, upper + 1));
  g_autoptr(GHashTable) seen = g_hash_table_new(ms_name_hash, ms_name_equal);
  layout->header = (gint)upper;
  layout->headers = g_new0(char *, width + 1);
  const char *group = "";
  for (guint column = 0; column < width; column++) {
    const char *high = uncommented(sheet, upper, column),
               *low = uncommented(sheet, upper + 1, column);
    group = *high ? high : group;
    bool is_first = g_hash_table_add(seen, (char *)(*low ? low : high));
    layout->headers[column] = !*low ? g_strdup(high)
                              : is_first && !strpbrk(group, G_CSET_DIGITS)
                                  ? g_strdup(low)
                                  : g_strjoin(".", group, low, NULL);
  }
}

static gint find_line(const MsRawSheet *sheet, guint line) {
  for (guint row = 0; row < ms_raw_n_rows(sheet); row++)
    if (ms_raw_row(sheet, row)->line == line && width_of(sheet, row) > 0)
      return (gint)row;
  return MS_NO_HEADER;
}

static bool repeats_header(const MsRawSheet *sheet, gint header, guint row) {
  guint width = width_of(sheet, row);
  if (header == MS_NO_HEADER || width < 2 || width != width_of(sheet, header))
    return false;
  for (guint column = width; column-- > 0;)
    if (g_ascii_strcasecmp(ms_raw_cell(sheet, row, column), ms_raw_cell(sheet, header, column)))
      return false;
  return true;
}

/* Not one of the ways to leave a number for later: "TBD", "???", "-". */
static bool is_word(const char *text) {
  static const char *const later[] = {"tbd", "tba",  "todo", "unknown", "inf",
                                      "∞",   "미정", "未定", NULL};
  return *text && !strchr("#?", *text) && !is_value(text) && !ms_word_is_nothing(text) &&
         !ms_word_is_among(text, later);
}

/* Whether `row` has words where the rows `below` have values. A row with a name and one stray word
 * is a monster with a typing mistake. */
static bool is_description(const MsRawSheet *sheet, guint row, const guint *below, guint n_below) {
  guint n_columns = 0, n_words = 0;
  for (guint column = 0; column < sheet->width; column++) {
    guint n_values = 0, n_others = 0;
    for (guint i = 0; i < MIN(n_below, SAMPLE_ROWS); i++) {
      n_values += is_value(ms_raw_cell(sheet, below[i], column));
      n_others += is_word(ms_raw_cell(sheet, below[i], column));
    }
    const char *text = ms_raw_cell(sheet, row, column);
    if (n_values > 0 && n_values >= n_others * 9) {
      n_columns++;
      n_words += is_word(text) && (!g_ascii_isdigit(*text) || n_words > 0);
    }
  }
  if (n_columns > 0 && !*ms_raw_cell(sheet, row, 0))
    return n_words > 0 || *ms_raw_cell(sheet, below[0], 0);
  return n_words > 0 && n_words >= MIN(n_columns, 2) && n_words * 2 >= n_columns;
}

static guint count_descriptions(const MsRawSheet *sheet, const guint *rows, guint n_rows) {
  guint end = 0, count = 0;
  while (end < MIN(n_rows, MAX_DESCRIPTIONS) && count_cells(sheet, rows[end]).n_values == 0)
    end++;
  while (count < end && (count_cells(sheet, rows[count]).is_types ||
                         is_description(sheet, rows[count], rows + end, n_rows - end)))
    count++;
  return count;
}

static double number_in(const char *text) {
  MsNumeral numeral;
  return ms_numeral_read_either(text, '.', &numeral) ? g_ascii_strtod(numeral.text, NULL) : NAN;
}

/* Whether a cell of the last row is the sum of those above it, or their mean, rounded. */
static bool sums_up(const MsRawSheet *sheet, const guint *rows, guint last, bool as_mean) {
  for (guint column = 0; last > 1 && column < sheet->width; column++) {
    double own = number_in(ms_raw_cell(sheet, rows[last], column)), sum = 0;
    guint count = 0;
    for (guint i = 0; !isnan(own) && i < last; i++) {
      double number = number_in(ms_raw_cell(sheet, rows[i], column));
      sum += isnan(number) ? 0 : number;
      count += !isnan(number);
    }
    if (sum != 0 &&
        (as_mean ? fabs(sum / count - own) <= 0.5 : fabs(sum - own) <= fabs(own) * 1e-9))
      return true;
  }
  return false;
}

static guint first_filled(const MsRawSheet *sheet, guint row) {
  guint column = 0;
  while (!*ms_raw_cell(sheet, row, column))
    column++;
  return column;
}

static bool is_labelled(const MsRawSheet *sheet, guint row, const char *const *words) {
  return starts_with_word(ms_raw_cell(sheet, row, first_filled(sheet, row)), ":(", words);
}

const char *const ms_total_words[] = {"total", "totals", "subtotal", "grand total", "sum",
                                      "합계",  "총계",   "총합",     "소계",        "계",
                                      "合計",  "合计",   "总计",     NULL};

/* "Total" is taken at its word. A player may well be called "average", and a row may lack its name,
 * so those must add up. */
static bool is_total(const MsRawSheet *sheet, const guint *rows, guint last) {
  static const char *const averages[] = {"average", "avg", "mean", "평균", "平均", NULL};
  if (is_labelled(sheet, rows[last], ms_total_words))
    return true;
  if (is_labelled(sheet, rows[last], averages))
    return is_labelled(sheet, rows[last - 1], ms_total_words) ||
           (!sheet->baseline && sums_up(sheet, rows, last, true));
  RowCounts counts = count_cells(sheet, rows[last]);
  return first_filled(sheet, rows[last]) > first_filled(sheet, rows[last - 1]) &&
         counts.n_values == counts.n_filled && sums_up(sheet, rows, last, false);
}

/* A lone sentence, among a few that a blank line parts from the table. */
static bool is_remark(const MsRawSheet *sheet, guint row) {
  const char *text = ms_raw_cell(sheet, row, 0);
  bool is_sentence =
      strpbrk(text, ":*") || strchr(text, ' ') != strrchr(text, ' ') || g_str_has_prefix(text, "※");
  for (guint i = 0; i < MAX_DESCRIPTIONS && row > 0 && width_of(sheet, row) == 1; i++)
    row--;
  return is_sentence && sheet->width > 1 && width_of(sheet, row) == 0;
}

typedef enum { DATA, BLANK, COMMENT, TITLE, REPEAT, DESCRIPTION, TOTAL, REMARK, N_KINDS } RowKind;

/* Fills the layout's rows, and gives every other row but the header its kind. */
static void sort_rows(MsLayout *layout, const MsRawSheet *sheet, const MsSheetOptions *options,
                      RowKind *kinds) {
  bool all_rows = options->all_rows || is_plain(sheet);
  /* In a workbook that we exported, what looks like a comment or a description is neither. */
  bool may_comment = !all_rows && !sheet->baseline;
  for (guint row = 0; row < ms_raw_n_rows(sheet); row++) {
    if ((gint)row == layout->header || (layout->headers && (gint)row == layout->header + 1))
      continue;
    const char *first_cell = ms_raw_cell(sheet, row, 0);
    if (width_of(sheet, row) == 0 && sheet->kind != MS_RAW_TYPED)
      kinds[row] = BLANK;
    else if ((may_comment || (gint)row < layout->header) &&
             (is_comment(sheet, row) ||
              (options->is_version_1 && *first_cell == '#' && ms_word_is_error(first_cell))))
      kinds[row] = COMMENT;
    else if ((gint)row < layout->header)
      kinds[row] = TITLE;
    else if (!all_rows && repeats_header(sheet, layout->header, row))
      kinds[row] = REPEAT;
    else
      g_array_append_val(layout->rows, row);
  }
  const guint *rows = (guint *)layout->rows->data;
  guint first = 0, end = layout->rows->len;
  if (may_comment && layout->header != MS_NO_HEADER && end > 0)
    first = count_descriptions(sheet, rows, end);
  for (guint i = 0; i < first; i++)
    kinds[rows[i]] = DESCRIPTION;
  for (; !all_rows && end > first + 1 && layout->rows->len - end < SAMPLE_ROWS; end--) {
    if (is_remark(sheet, rows[end - 1]))
      kinds[rows[end - 1]] = REMARK;
    else if (is_total(sheet, rows + first, end - first - 1))
      kinds[rows[end - 1]] = TOTAL;
    else
      break;
  }
  g_array_set_size(layout->rows, end);
  if (first > 0)
    g_array_remove_range(layout->rows, 0, first);
}

static void note_skipped(const MsRawSheet *sheet, const RowKind *kinds, GArray *notes) {
  static const char *const reasons[N_KINDS] = {
      [BLANK] = N_("blank"),
      [COMMENT] = N_("comments"),
      [TITLE] = N_("above the header"),
      [REPEAT] = N_("the header again"),
      [DESCRIPTION] = N_("types or descriptions, with text where the other rows have numbers"),
      [TOTAL] = N_("totals"),
      [REMARK] = N_("remarks below the table"),
  };
  for (RowKind kind = BLANK; kind < N_KINDS; kind++) {
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(guint));
    for (guint row = 0; row < ms_raw_n_rows(sheet); row++)
      if (kinds[row] == kind)
        g_array_append_val(lines, ms_raw_row(sheet, row)->line);
    if (lines->len == 0)
      continue;
    g_autofree char *numbers = ms_lines_dup_text(lines);
    /* Translators: the line numbers, then why they are not data: "Skipped line 8: totals." */
    ms_notes_add(notes, kind < DESCRIPTION ? MS_NOTE_INFO : MS_NOTE_WARNING,
                 ngettext("Skipped line %s: %s.", "Skipped lines %s: %s.", lines->len), numbers,
                 _(reasons[kind]));
  }
}

bool ms_layout_find(MsLayout *layout, const MsRawSheet *sheet, const MsSheetOptions *options,
                    GArray *notes, GError **error) {
  gint header_line = options->header_line;

  layout->rows = g_array_sized_new(false, false, sizeof(guint), ms_raw_n_rows(sheet));
  if (is_plain(sheet))
    layout->header = 0;
  else if (header_line > 0)
    layout->header = find_line(sheet, (guint)header_line);
  else
    layout->header = header_line == MS_FIND_HEADER ? find_header(sheet) : MS_NO_HEADER;
  if (layout->header == MS_NO_HEADER && header_line > 0) {
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID,
                _("line %d cannot be the header, as there is nothing on it."), header_line);
    return false;
  }

  layout->is_version_1 = options->is_version_1;
  bool may_have_two =
      !is_plain(sheet) && !sheet->baseline && !options->is_version_1 && !options->all_rows;
  for (gint upper = layout->header;
       may_have_two && !layout->headers && upper >= MAX(layout->header - 1, 0); upper--)
    if (are_two_headers(sheet, (guint)upper))
      join_headers(layout, sheet, (guint)upper);
  if (layout->headers)
    ms_notes_add(notes, MS_NOTE_INFO, _("Lines %u and %u name the columns together."),
                 ms_raw_row(sheet, (guint)layout->header)->line,
                 ms_raw_row(sheet, (guint)layout->header + 1)->line);

  g_autofree RowKind *kinds = g_new0(RowKind, ms_raw_n_rows(sheet));
  sort_rows(layout, sheet, options, kinds);
  if (layout->header == MS_NO_HEADER && header_line == MS_FIND_HEADER && layout->rows->len > 0)
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("No line looks like a header, so all are data and the columns are numbered."));
  note_skipped(sheet, kinds, notes);
  return true;
}

const char *ms_layout_header(const MsLayout *layout, const MsRawSheet *sheet, guint column) {
  if (layout->header == MS_NO_HEADER)
    return "";
  if (is_plain(sheet))
    return ms_raw_cell(sheet, 0, column);
  if (layout->headers)
    return column < g_strv_length(layout->headers) ? layout->headers[column] : "";
  const char *text = uncommented(sheet, (guint)layout->header, column);
  if (column == 0 && !layout->is_version_1 && g_str_equal(text, MS_UNREAL_KEY))
    return text;
  return text[strspn(text, "-_")] ? text : "";
}
