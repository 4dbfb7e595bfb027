/* The items of two versions, gathered by a key. Items are numbered from 0 in each version. */
#pragma once

#include "exchange/compare/match-rows.h"

typedef struct {
  guint first[MS_N_AGES]; /* MS_UNPAIRED if there is none */
  guint count[MS_N_AGES];
} MsBucket;

typedef struct {
  GHashTable *by_key; /* MsBucket */
  MsBucket *all, *end;
  guint *next[MS_N_AGES]; /* by item, the one after it in its bucket or MS_UNPAIRED */
} MsBuckets;

MsBuckets ms_buckets_new(GHashFunc hash, GEqualFunc equal, guint n_old, guint n_new);
void ms_buckets_clear(MsBuckets *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsBuckets, ms_buckets_clear)

/* Puts the item first in its bucket, and returns that. The key is borrowed. */
MsBucket *ms_buckets_prepend(MsBuckets *self, gconstpointer key, MsAge age, guint item);
