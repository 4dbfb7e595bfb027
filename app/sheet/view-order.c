/* A view's sort and filter. */
#include "formula/number.h"
#include "sheet/sort.h"
#include "sheet/view-private.h"

static void rank(MsView *self, MsRow row) {
  g_array_append_val(self->ranking, row);
  ms_view_row_flags(self)[row] |= MS_RANKED;
}

static void mark_present_rows(MsView *self, const MsRow *rows, guint count) {
  ms_view_clear_row_flags(self, MS_PRESENT);
  for (guint i = 0; i < count; i++)
    ms_view_row_flags(self)[rows[i]] |= MS_PRESENT;
}

/* Ranks the run of new rows that starts at `from`. */
static void rank_run(MsView *self, const MsRow *rows, guint count, guint from) {
  for (guint i = from; i < count && !(ms_view_row_flags(self)[rows[i]] & MS_RANKED); i++)
    rank(self, rows[i]);
}

void ms_view_rank_new_rows(MsView *self) {
  guint count;
  const MsRow *rows = ms_view_source_rows(self, &count);
  const guint8 *flags = ms_view_row_flags(self);
  g_autoptr(GArray) old = g_array_copy(self->ranking);
  /* By row id: 1 + where the run of new rows above or below it starts. */
  g_autofree guint *above = g_new0(guint, self->row_flags->len + 1);
  g_autofree guint *below = g_new0(guint, self->row_flags->len + 1);

  mark_present_rows(self, rows, count);
  for (guint start = 0, end; start < count; start = end + 1) {
    for (end = start; end < count && !(flags[rows[end]] & MS_RANKED);)
      end++;
    if (end == start)
      continue;
    if (start > 0 && (flags[rows[start - 1]] & MS_SELECTED))
      below[rows[start - 1]] = start + 1;
    else if (self->cursor_row != MS_NO_ROW &&
             ms_row_parent(self->table, rows[start]) == self->cursor_row)
      below[self->cursor_row] = start + 1;
    else if (end < count && self->cursor_row != MS_NO_ROW)
      above[rows[end]] = start + 1;
  }
  g_array_set_size(self->ranking, 0);
  for (guint i = 0; i < old->len; i++) {
    MsRow row = g_array_index(old, MsRow, i);
    if (above[row])
      rank_run(self, rows, count, above[row] - 1);
    rank(self, row);
    if (below[row])
      rank_run(self, rows, count, below[row] - 1);
  }
  for (guint i = 0; i < count; i++)
    rank_run(self, rows, count, i);
}

static void apply_sort(MsView *self) {
  g_autoptr(GArray) old = g_array_copy(self->ranking);
  guint count;
  const MsRow *rows = ms_view_source_rows(self, &count);

  mark_present_rows(self, rows, count);
  ms_view_clear_row_flags(self, MS_RANKED);
  g_array_set_size(self->ranking, 0);
  for (guint i = 0; i < old->len; i++) {
    if (ms_view_row_flags(self)[g_array_index(old, MsRow, i)] & MS_PRESENT)
      rank(self, g_array_index(old, MsRow, i));
  }
  for (guint i = 0; i < count; i++)
    rank_run(self, rows, count, i);

  MsRow *ranking = (MsRow *)self->ranking->data;
  g_autofree MsValue *values = g_new(MsValue, count + 1);
  for (guint i = 0; i < count; i++)
    values[i] = ms_view_value(self, self->sort_field, ranking[i]);
  ms_sort_rows(ranking, values, count, self->descending);
}

void ms_view_sort(MsView *self, const MsField *field, bool descending) {
  ms_view_follow(self);
  if (!self->sort_field)
    g_array_set_size(self->ranking, 0);
  self->sort_field = field;
  self->descending = descending;
  self->stale &= *self->filter != '\0';
  if (field)
    apply_sort(self);
  ms_view_rebuild_lines(self);
  ms_view_announce(self);
}

const MsField *ms_view_sort_field(MsView *self, bool *descending) {
  ms_view_follow(self);
  if (descending)
    *descending = self->descending;
  return self->sort_field;
}

static void let_through(MsView *self, MsRow row, bool passes) {
  if (passes)
    ms_view_row_flags(self)[row] &= ~MS_FILTERED_OUT;
  else
    ms_view_row_flags(self)[row] |= MS_FILTERED_OUT;
}

static MsValue read_extra(guint name, MsRow row, gpointer data) {
  MsView *self = data;

  self->filter_reads_extras = true;
  return ms_view_value(self, &(MsField){.extra = name}, row);
}

static bool filter_by_formula(MsView *self, const char *text, GError **error) {
  guint n_extras = self->extras ? self->extras->n_specs : 0, count;
  g_autofree const char **names = g_new0(const char *, n_extras + 1);
  for (guint i = 0; i < n_extras; i++)
    names[i] = self->extras->specs[i].name;
  g_autoptr(MsQuery) query =
      ms_query_new_with(self->table, text, (MsMoreNames){names, read_extra, self}, error);
  if (!query)
    return false;

  const MsRow *rows = ms_view_source_rows(self, &count);
  self->filter_reads_extras = false;
  for (guint i = 0; i < count; i++) {
    double truth;
    let_through(self, rows[i],
                ms_value_get_number(ms_query_run(query, rows[i]), &truth) && truth != 0);
  }
  return true;
}

/* A word is found within text, and as the whole of a number. */
typedef struct {
  char *text;
  bool is_number, needs_folding;
  double number;
} Word;

static char *dup_folded(const char *text) {
  g_autofree char *folded = g_utf8_casefold(text, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

static Word word_new(const char *text) {
  Word word = {.text = dup_folded(text)};

  word.is_number = ms_number_parse(text, &word.number);
  for (const char *c = word.text; *c; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    word.needs_folding |= letter > 127 && g_unichar_toupper(letter) != letter;
  }
  return word;
}

static bool text_has(const char *text, const Word *word) {
  if (!word->needs_folding)
    return strcasestr(text, word->text) != NULL;
  g_autofree char *folded = g_str_is_ascii(text) ? NULL : dup_folded(text);
  return folded && strstr(folded, word->text);
}

static bool cell_has(const MsColumn *column, MsRow row, const Word *word) {
  MsValue value = ms_cell_value(column, row);

  switch (value.kind) {
  case MS_VALUE_INT:
    return (double)value.integer == word->number;
  case MS_VALUE_NUMBER:
    return value.number == word->number;
  case MS_VALUE_TEXT:
    return text_has(value.text, word);
  case MS_VALUE_LIST:
    for (guint i = 0; i < value.list->length; i++) {
      if (text_has(value.list->items[i], word))
        return true;
    }
    return false;
  default:
    return ms_cell_text(column, row) && text_has(ms_cell_text(column, row), word);
  }
}

static void filter_by_word(MsView *self, const char *text) {
  guint count;
  const MsRow *rows = ms_view_source_rows(self, &count);
  const guint8 *flags = ms_view_row_flags(self);
  g_autofree bool *found = g_new0(bool, count + 1);
  Word word = word_new(text);

  for (guint f = 0; f < self->shown->len; f++) {
    const MsField *field = self->shown->pdata[f];
    /* A column of nothing but its default would match every row or none. */
    if (!field->column || ms_column_n_filled(field->column) == 0 ||
        (ms_view_field_is_numeric(self, field) && !word.is_number))
      continue;
    for (guint i = 0; i < count; i++) {
      if (!found[i] && !(flags[rows[i]] & MS_FILTERED_OUT))
        found[i] = cell_has(field->column, rows[i], &word);
    }
  }
  for (guint i = 0; i < count; i++)
    let_through(self, rows[i], found[i]);
  g_free(word.text);
}

static bool apply_filter(MsView *self, const char *text, GError **error) {
  if (strpbrk(text, "<>="))
    return filter_by_formula(self, text, error);

  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  ms_view_clear_row_flags(self, MS_FILTERED_OUT);
  self->filter_reads_extras = false;
  for (guint i = 0; words[i]; i++) {
    if (*words[i])
      filter_by_word(self, words[i]);
  }
  return true;
}

bool ms_view_set_filter(MsView *self, const char *text, GError **error) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text ? text : ""));

  ms_view_follow(self);
  if (!apply_filter(self, trimmed, error))
    return false;
  g_free(self->filter);
  self->filter = g_steal_pointer(&trimmed);
  self->stale &= self->sort_field != NULL;
  ms_view_rebuild_lines(self);
  ms_view_announce(self);
  return true;
}

const char *ms_view_filter(MsView *self) {
  return self->filter;
}

bool ms_view_is_stale(MsView *self) {
  ms_view_follow(self);
  return self->stale && (self->sort_field || *self->filter);
}

bool ms_view_reapply(MsView *self, GError **error) {
  ms_view_follow(self);
  if (!apply_filter(self, self->filter, error))
    return false;
  if (self->sort_field)
    apply_sort(self);
  self->stale = false;
  ms_view_rebuild_lines(self);
  ms_view_announce(self);
  return true;
}
