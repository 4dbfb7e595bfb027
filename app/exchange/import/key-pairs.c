#include "exchange/import/key-pairs.h"

#include "formula/name.h"

#include <string.h>

static guint *new_unpaired(guint count) {
  return memset(g_new(guint, count + 1), 0xff, (count + 1) * sizeof(guint));
}

guint *ms_pair_by_key(const GPtrArray *before, const GPtrArray *now) {
  /* Each key's first unpaired index, plus 1 so that MS_UNPAIRED is NULL; and the one after each. */
  g_autoptr(GHashTable) firsts = g_hash_table_new(ms_name_hash, ms_name_equal);
  g_autofree guint *nexts = new_unpaired(before->len);
  for (guint i = before->len; i-- > 0;) {
    nexts[i] = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, before->pdata[i])) - 1;
    g_hash_table_insert(firsts, before->pdata[i], GUINT_TO_POINTER(i + 1));
  }
  guint *partners = new_unpaired(now->len);
  for (guint i = 0; i < now->len; i++) {
    partners[i] = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, now->pdata[i])) - 1;
    if (partners[i] != MS_UNPAIRED)
      g_hash_table_insert(firsts, now->pdata[i], GUINT_TO_POINTER(nexts[partners[i]] + 1));
  }
  return partners;
}

guint *ms_pairs_invert(const guint *partners, guint n_now, guint n_before) {
  guint *inverse = new_unpaired(n_before);
  for (guint i = 0; i < n_now; i++)
    if (partners[i] != MS_UNPAIRED)
      inverse[partners[i]] = i;
  return inverse;
}

static guint count_unpaired(const guint *partners, guint from, guint length) {
  guint end = from;
  while (end < length && partners[end] == MS_UNPAIRED)
    end++;
  return end - from;
}

guint *ms_pair_by_key_and_place(const GPtrArray *before, const GPtrArray *now) {
  guint *partners = ms_pair_by_key(before, now);
  g_autofree guint *inverse = ms_pairs_invert(partners, now->len, before->len);
  for (guint i = 0; i < now->len; i++) {
    guint run = count_unpaired(partners, i, now->len);
    if (run == 0)
      continue;
    guint place = i > 0 ? partners[i - 1] + 1 : 0;
    if (count_unpaired(inverse, place, before->len) == run)
      for (guint k = 0; k < run; k++)
        partners[i + k] = place + k;
    i += run;
  }
  return partners;
}
