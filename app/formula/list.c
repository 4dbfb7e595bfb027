#include "formula/name.h"
#include "formula/program.h"

#include <string.h>

/* Above this many items, a hash table beats comparing each with each. */
enum { FEW_ITEMS = 32 };

static const MsList *split(MsPool *pool, const char *text) {
  guint room = 1;
  for (const char *p = text; *p; p++)
    room += *p == ';';
  MsList *list = ms_list_new(pool, room);
  list->length = 0;
  while (*text) {
    const char *start = text, *end = text + strcspn(text, ";");
    text = end + (*end == ';');
    ms_name_trim(&start, &end);
    if (start < end)
      list->items[list->length++] = ms_pool_copy_text(pool, start, end - start);
  }
  return list;
}

static const MsList *as_list(MsPool *pool, MsValue value) {
  if (value.kind == MS_VALUE_LIST)
    return value.list;
  return split(pool, value.kind == MS_VALUE_TEXT ? value.text : "");
}

static bool holds(const MsList *list, GHashTable *index, const char *item) {
  if (index)
    return g_hash_table_contains(index, item);
  for (guint i = 0; i < list->length; i++)
    if (ms_name_equal(list->items[i], item))
      return true;
  return false;
}

MsValue ms_list_combine(MsPool *pool, MsValue left, MsValue right, bool add) {
  const MsList *base = as_list(pool, left), *change = as_list(pool, right);
  MsList *result = ms_list_new(pool, base->length + (add ? change->length : 0));
  result->length = add ? base->length : 0;
  memcpy(result->items, base->items, result->length * sizeof(char *));

  const MsList *offered = add ? change : base, *excluded = add ? result : change;
  g_autoptr(GHashTable) index =
      offered->length > FEW_ITEMS ? g_hash_table_new(ms_name_hash, ms_name_equal) : NULL;
  for (guint i = 0; index && i < excluded->length; i++)
    g_hash_table_add(index, (char *)excluded->items[i]);
  for (guint i = 0; i < offered->length; i++) {
    if (holds(excluded, index, offered->items[i]))
      continue;
    result->items[result->length++] = offered->items[i];
    if (index && add)
      g_hash_table_add(index, (char *)offered->items[i]);
  }
  return (MsValue){.kind = MS_VALUE_LIST, .list = result};
}
