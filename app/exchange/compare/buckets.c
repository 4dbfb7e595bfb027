#include "base/name.h"
#include "exchange/compare/buckets-private.h"

MsBuckets ms_buckets_new(GHashFunc hash, GEqualFunc equal, guint n_old, guint n_new) {
  MsBucket *all = g_new(MsBucket, (gsize)n_old + n_new);
  return (MsBuckets){
      g_hash_table_new(hash, equal), all, all, {g_new(guint, n_old), g_new(guint, n_new)}};
}

void ms_buckets_clear(MsBuckets *self) {
  g_hash_table_unref(self->by_key);
  g_free(self->all);
  g_free(self->next[MS_OLD]);
  g_free(self->next[MS_NEW]);
}

MsBucket *ms_buckets_prepend(MsBuckets *self, gconstpointer key, MsAge age, guint item) {
  MsBucket *bucket = g_hash_table_lookup(self->by_key, key);
  if (!bucket) {
    bucket = self->end++;
    *bucket = (MsBucket){{MS_UNPAIRED, MS_UNPAIRED}};
    g_hash_table_insert(self->by_key, (gpointer)key, bucket);
  }
  self->next[age][item] = bucket->first[age];
  bucket->first[age] = item;
  bucket->count[age]++;
  return bucket;
}

MsAlignment *ms_pair_by_key(const GPtrArray *before, const GPtrArray *now) {
  const GPtrArray *const keys[] = {before, now};
  g_auto(MsBuckets) buckets = ms_buckets_new(ms_name_hash, ms_name_equal, before->len, now->len);
  for (MsAge age = 0; age < MS_N_AGES; age++)
    for (guint i = keys[age]->len; i-- > 0;)
      if (keys[age]->pdata[i])
        ms_buckets_prepend(&buckets, keys[age]->pdata[i], age, i);
  MsAlignment *pairs = ms_alignment_new(before->len, now->len);
  for (const MsBucket *bucket = buckets.all; bucket < buckets.end; bucket++)
    for (guint i = bucket->first[MS_OLD], j = bucket->first[MS_NEW];
         i != MS_UNPAIRED && j != MS_UNPAIRED;
         i = buckets.next[MS_OLD][i], j = buckets.next[MS_NEW][j])
      ms_alignment_set(pairs, i, j);
  return pairs;
}
