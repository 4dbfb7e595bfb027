#include "sheet/sort.h"

enum { KEY_BYTES = 8, MAX_TEXT_KEY = 512, SHORT_RUN = 32, FIRST_NON_LATIN = 0x250 };

typedef struct {
  guint64 key;
  guint index;
} Item;

typedef struct {
  const char **texts; /* by index: what is left of each text's key */
  guint64 flip;       /* all ones for a descending sort */
} Sorter;

static void sort_by_insertion(Item *items, guint count) {
  for (guint i = 1; i < count; i++) {
    Item item = items[i];
    guint j = i;
    for (; j > 0 && items[j - 1].key > item.key; j--)
      items[j] = items[j - 1];
    items[j] = item;
  }
}

/* A stable radix sort that passes over the bytes in which all keys agree. */
static void sort_by_key(Item *items, Item *spare, guint count) {
  guint64 differing = 0;
  Item *from = items, *to = spare;

  if (count <= SHORT_RUN) {
    sort_by_insertion(items, count);
    return;
  }
  for (guint i = 0; i < count; i++)
    differing |= items[i].key ^ items[0].key;
  for (guint shift = 0; shift < 64; shift += 8) {
    guint starts[257] = {0};
    if (((differing >> shift) & 0xff) == 0)
      continue;
    for (guint i = 0; i < count; i++)
      starts[((from[i].key >> shift) & 0xff) + 1]++;
    for (guint byte = 0; byte < 256; byte++)
      starts[byte + 1] += starts[byte];
    for (guint i = 0; i < count; i++)
      to[starts[(from[i].key >> shift) & 0xff]++] = from[i];
    Item *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != items)
    memcpy(items, from, count * sizeof *items);
}

/* Sorts by the next eight bytes of each text, then each run of equals by the eight after. */
static void sort_by_text(const Sorter *sorter, Item *items, Item *spare, guint count) {
  for (guint i = 0; i < count; i++) {
    const char **text = &sorter->texts[items[i].index];
    guint64 key = 0;
    for (guint byte = 0; byte < KEY_BYTES; byte++)
      key = key << 8 | (**text ? (guchar) * (*text)++ : 0);
    items[i].key = key ^ sorter->flip;
  }
  sort_by_key(items, spare, count);
  for (guint start = 0, end; start < count; start = end) {
    for (end = start + 1; end < count && items[end].key == items[start].key;)
      end++;
    bool texts_go_on = ((items[start].key ^ sorter->flip) & 0xff) != 0;
    if (end - start > 1 && texts_go_on)
      sort_by_text(sorter, items + start, spare, end - start);
  }
}

/* A run of digits sorts by its length first. */
static const char *append_digits(GString *key, const char *text) {
  while (text[0] == '0' && g_ascii_isdigit(text[1]))
    text++;
  gsize length = strspn(text, "0123456789");
  g_string_append_c(key, '0');
  g_string_append_c(key, (char)MIN(length, 127));
  g_string_append_len(key, text, (gssize)length);
  return text + length;
}

static void append_text_key(GString *key, const char *text) {
  while (*text && key->len < MAX_TEXT_KEY) {
    if (g_ascii_isdigit(*text)) {
      text = append_digits(key, text);
    } else if ((guchar)*text < 0x80) {
      g_string_append_c(key, g_ascii_tolower(*text++));
    } else {
      gunichar letter = g_utf8_get_char(text);
      if (letter < FIRST_NON_LATIN)
        g_unichar_fully_decompose(letter, FALSE, &letter, 1);
      g_string_append_unichar(key, g_unichar_tolower(letter));
      text = g_utf8_next_char(text);
    }
  }
}

static const char *text_key(MsValue value, GString *key, MsPool *pool) {
  g_string_truncate(key, 0);
  if (value.kind == MS_VALUE_TEXT)
    append_text_key(key, value.text);
  for (guint i = 0; value.kind == MS_VALUE_LIST && i < value.list->length; i++) {
    append_text_key(key, value.list->items[i]);
    g_string_append_c(key, '\1');
  }
  return ms_pool_copy_text(pool, key->str, key->len);
}

/* An unsigned integer that sorts as the value does. */
static guint64 number_key(MsValue value) {
  const guint64 sign = G_GUINT64_CONSTANT(1) << 63;
  union {
    double number;
    guint64 bits;
  } key = {0};

  if (value.kind == MS_VALUE_INT)
    return (guint64)value.integer ^ sign;
  if (value.kind == MS_VALUE_COLOR)
    return value.rgb;
  if (value.kind == MS_VALUE_BAND)
    key.number = value.band->low / 2 + value.band->high / 2;
  else
    ms_value_get_number(value, &key.number);
  return key.number < 0 ? ~key.bits : key.bits | sign;
}

void ms_sort_rows(MsRow *rows, const MsValue *values, guint count, bool descending) {
  if (count == 0)
    return;
  g_autofree Item *items = g_new(Item, (gsize)count * 2);
  g_autofree const char **texts = g_new(const char *, count);
  g_autofree MsRow *before = g_memdup2(rows, count * sizeof *rows);
  g_autoptr(MsPool) pool = ms_pool_new();
  g_autoptr(GString) key = g_string_new(NULL);
  Sorter sorter = {texts, descending ? G_MAXUINT64 : 0};
  guint n_items = 0, n_texts = 0;

  for (guint i = 0; i < count; i++) {
    if (ms_value_is_blank(values[i]))
      continue;
    if (values[i].kind == MS_VALUE_TEXT || values[i].kind == MS_VALUE_LIST) {
      texts[i] = text_key(values[i], key, pool);
      n_texts++;
    }
    items[n_items++] = (Item){number_key(values[i]) ^ sorter.flip, i};
  }
  if (n_texts == n_items)
    sort_by_text(&sorter, items, items + count, n_items);
  else
    sort_by_key(items, items + count, n_items);
  for (guint i = 0; i < n_items; i++)
    rows[i] = before[items[i].index];
  for (guint i = 0; i < count; i++) {
    if (ms_value_is_blank(values[i]))
      rows[n_items++] = before[i];
  }
}

bool ms_value_is_blank(MsValue value) {
  return value.kind == MS_VALUE_EMPTY || value.kind == MS_VALUE_ERROR ||
         (value.kind == MS_VALUE_TEXT && !*value.text) ||
         (value.kind == MS_VALUE_LIST && value.list->length == 0);
}
