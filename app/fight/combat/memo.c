#include "fight/combat/memo.h"

#include <string.h>

enum { FEWEST_BITS = 8, CACHED_BITS = 12, MOST_BITS = 17, FEW_ENTRIES = 400 };

/* A sparse table finds most keys at the first try, and a large one is slow to read. */
static guint most_entries(guint bits) {
  return (1U << bits) / (bits < CACHED_BITS ? 8 : bits < MOST_BITS ? 4 : 2);
}

/* With room at the end, so that no search has to wrap round. */
static guint count_places(guint bits) {
  return (1U << bits) + most_entries(bits) + 1;
}

static MsMemo empty_memo(guint bits) {
  return (MsMemo){g_new0(MsMemoEntry, count_places(bits)), 64 - bits};
}

void ms_memo_init(MsMemo *memo) {
  *memo = empty_memo(FEWEST_BITS);
}

void ms_memo_clear(MsMemo *memo) {
  g_free(memo->entries);
}

void ms_memo_drop_stale(MsMemo *memo) {
  guint bits = 64 - memo->shift;
  if (memo->length <= MAX(FEW_ENTRIES, most_entries(bits) / 2))
    return;
  memset(memo->entries, 0, count_places(bits) * sizeof *memo->entries);
  memo->length = 0;
}

static void put_entry(MsMemo *memo, const MsMemoEntry *entry) {
  MsMemoEntry *place = &memo->entries[entry->key >> memo->shift];
  while (place->key != 0 && place->key != entry->key)
    place++;
  memo->length += place->key == 0;
  *place = *entry;
}

G_GNUC_NO_INLINE static void make_memo_room(MsMemo *memo, guint bits) {
  g_autofree MsMemoEntry *old = memo->entries;
  *memo = empty_memo(MIN(bits + 1, MOST_BITS));
  for (guint i = 0; bits < MOST_BITS && i < count_places(bits); i++)
    if (old[i].key != 0)
      put_entry(memo, &old[i]);
}

void ms_memo_store(MsMemo *memo, const MsMemoEntry *entry) {
  if (memo->length >= most_entries(64 - memo->shift))
    make_memo_room(memo, 64 - memo->shift);
  put_entry(memo, entry);
}
