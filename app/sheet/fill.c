#include "sheet/fill.h"

#include "sheet/adjust.h"

/* What to type at `to` so that it shows what `from` does. */
static char *dup_filling(MsPlace from, MsPlace to) {
  const char *own = ms_cell_text(from.column, from.row);
  if (own)
    return g_strdup(own);
  MsValue value = ms_cell_value(from.column, from.row);
  MsSource source = ms_cell_source(from.column, from.row);
  if (value.kind == MS_VALUE_ERROR || ms_column_spec(to.column)->role != MS_ROLE_VALUE ||
      (from.column == to.column &&
       source.holder == ms_cell_source_above(to.column, to.row).holder) ||
      ms_value_same(value, ms_cell_inherited_value(to.column, to.row)))
    return NULL;
  char *text = ms_value_dup_text(value);
  if (*text)
    return text;
  g_free(text);
  return g_strdup("=none");
}

/* `texts` runs down each column in turn, from `first_row` and `first_column` on. */
static void type_block(MsEdit *edit, const MsRange *range, guint first_row, guint first_column,
                       const GPtrArray *texts) {
  guint height = range->rows->len - first_row;
  for (guint c = first_column; height > 0 && c < range->columns->len; c++)
    ms_edit_type_column(edit, range->columns->pdata[c], ms_range_rows(range) + first_row,
                        (const char *const *)texts->pdata + (c - first_column) * height, height);
}

static void fill(MsEdit *edit, const MsRange *range, bool down) {
  if (range->rows->len == 0 || range->columns->len == 0)
    return;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  for (guint c = !down; c < range->columns->len; c++) {
    for (guint i = down; i < range->rows->len; i++) {
      MsPlace to = {range->table, range->columns->pdata[c], ms_range_row(range, i)};
      MsPlace from = {range->table, range->columns->pdata[down ? c : 0],
                      ms_range_row(range, down ? 0 : i)};
      g_ptr_array_add(texts, dup_filling(from, to));
    }
  }
  type_block(edit, range, down, !down, texts);
}

void ms_edit_fill_down(MsEdit *edit, const MsRange *range) {
  fill(edit, range, true);
}

void ms_edit_fill_right(MsEdit *edit, const MsRange *range) {
  fill(edit, range, false);
}

/* Text around its last number. */
typedef struct {
  int start, end;
  gint64 number;
} Counter;

enum { MAX_COUNTER_DIGITS = 12 };

static bool find_counter(const char *text, Counter *counter) {
  int end = text ? (int)strlen(text) : 0;
  while (end > 0 && !g_ascii_isdigit(text[end - 1]))
    end--;
  int start = end;
  while (start > 0 && g_ascii_isdigit(text[start - 1]) && end - start < MAX_COUNTER_DIGITS)
    start--;
  *counter = (Counter){start, end, end > start ? g_ascii_strtoll(text + start, NULL, 10) : 1};
  return end > start;
}

static bool count_text(const MsColumn *column, const MsRange *range, GPtrArray *texts) {
  const char *first = ms_cell_text(column, ms_range_row(range, 0));
  const char *second = ms_cell_text(column, ms_range_row(range, 1));
  if (!first || ms_type_is_formula(ms_column_spec(column)->type, first))
    return false;
  Counter counter;
  Counter next;
  bool numbered = find_counter(first, &counter);
  bool continued = numbered && range->rows->len > 2 && find_counter(second, &next) &&
                   next.start == counter.start && strncmp(first, second, counter.start) == 0;
  gint64 step = continued ? next.number - counter.number : 1;
  for (guint i = 1; i < range->rows->len; i++) {
    gint64 number = counter.number + step * i;
    int width = first[counter.start] == '0' ? counter.end - counter.start : 0;
    g_ptr_array_add(texts, numbered ? g_strdup_printf("%.*s%0*" G_GINT64_FORMAT "%s", counter.start,
                                                      first, width, number, first + counter.end)
                                    : g_strdup_printf("%s %" G_GINT64_FORMAT, first, number));
  }
  return true;
}

static bool get_typed_number(const MsColumn *column, MsRow row, double *number) {
  return ms_cell_text(column, row) && ms_value_get_number(ms_cell_value(column, row), number);
}

static bool count_numbers(const MsColumn *column, const MsRange *range, GPtrArray *texts) {
  guint last = range->rows->len - 1;
  MsValue first = ms_cell_value(column, ms_range_row(range, 0));
  double start = 0;
  double other = 0;
  if (!ms_value_get_number(first, &start))
    return false;
  double step = 1;
  if (last > 1 && get_typed_number(column, ms_range_row(range, 1), &other))
    step = other - start;
  else if (last > 1 && get_typed_number(column, ms_range_row(range, last), &other))
    step = (other - start) / last;
  for (guint i = 1; i <= last; i++) {
    char *text = ms_value_dup_adjusted(first, (MsAdjustment){'+', step * i});
    if (!text)
      return false;
    g_ptr_array_add(texts, text);
  }
  return true;
}

guint ms_edit_fill_series(MsEdit *edit, const MsRange *range) {
  g_autoptr(GPtrArray) series = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  for (guint c = 0; range->rows->len > 1 && c < range->columns->len; c++) {
    MsColumn *column = range->columns->pdata[c];
    MsType type = ms_column_spec(column)->type;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    bool numeric = ms_type_is_numeric(type) || type == MS_TYPE_ROLL;
    bool named = type == MS_TYPE_TEXT || type == MS_TYPE_REF;
    if (numeric ? count_numbers(column, range, texts) : named && count_text(column, range, texts)) {
      g_ptr_array_add(series, g_steal_pointer(&texts));
      g_ptr_array_add(columns, column);
    }
  }
  for (guint c = 0; c < columns->len; c++) {
    const GPtrArray *texts = series->pdata[c];
    ms_edit_type_column(edit, columns->pdata[c], ms_range_rows(range) + 1,
                        (const char *const *)texts->pdata, texts->len);
  }
  return columns->len;
}
