/* A fight is a pure function of data, seed and fight number. This program is built twice, once with
 * the fight's code unoptimised. A digest here changes only with a deliberate change to how fights
 * are played, which also changes every user's results. */
#include "fight/data/luck.h"
#include "fight/duels.h"
#include "fight/samples.h"

enum { N_FIGHTS = 140, MOST_THREADS = 7 };

typedef struct {
  const MsSnapshot *snapshot;
  guint first, stride;
  guint64 *digests;
} Share;

static gpointer play_share(gpointer data) {
  const Share *share = data;
  g_autoptr(MsFight) fight = ms_fight_new(share->snapshot);
  for (guint number = share->first; number < N_FIGHTS; number += share->stride) {
    ms_fight_reset(fight, 1, number);
    share->digests[number] = ms_fight_run(fight)->digest;
  }
  return NULL;
}

static guint64 digest_on_threads(const MsSnapshot *snapshot, guint n_threads) {
  guint64 digests[N_FIGHTS] = {0}, all = 0;
  Share shares[MOST_THREADS];
  GThread *threads[MOST_THREADS];
  for (guint i = 0; i < n_threads; i++) {
    shares[i] = (Share){snapshot, i, n_threads, digests};
    threads[i] = g_thread_new("fights", play_share, &shares[i]);
  }
  for (guint i = 0; i < n_threads; i++)
    g_thread_join(threads[i]);
  for (guint i = 0; i < N_FIGHTS; i++)
    all = ms_mix(all, digests[i]);
  return all;
}

static void assert_digest(MsDocument *document, guint64 expected) {
  g_autoptr(MsSnapshot) snapshot = ms_test_snapshot(document, 0);
  g_assert_cmphex(digest_on_threads(snapshot, 1), ==, expected);
  g_assert_cmphex(digest_on_threads(snapshot, 2), ==, expected);
  g_assert_cmphex(digest_on_threads(snapshot, MOST_THREADS), ==, expected);
}

static void test_reference(void) {
  g_autoptr(MsDocument) document = ms_sample_reference();
  assert_digest(document, 0xff7578d165d5a3bb);
}

static void test_boss(void) {
  g_autoptr(MsDocument) document = ms_sample_boss();
  assert_digest(document, 0x4378bb6fb7d304e3);
}

static void test_party(void) {
  g_autoptr(MsDocument) document = ms_sample_party();
  assert_digest(document, 0xce5f9c443e505c2d);
}

static void test_rounds(void) {
  g_autoptr(MsDocument) document = ms_sample_rounds();
  assert_digest(document, 0x2fa922b28cb04dc7);
}

static void test_edit_shares_luck(void) {
  g_autoptr(MsDocument) document = ms_sample_reference();
  g_autofree char *before = ms_test_dup_events(document, 8, MS_EVENT_HIT, "hero");
  /* The grunt now rolls to hit, and rolls its experience, yet nobody's other rolls move. */
  ms_test_fill(document, "breeds", "grunt", "exp==roll(1, 9)");
  ms_test_type(document, "rules", "hit_chance", "formula", "=100+roll(0, 5)");
  ms_assert_events(document, 8, HIT, "hero", before);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/digests/reference", test_reference);
  g_test_add_func("/digests/boss", test_boss);
  g_test_add_func("/digests/party", test_party);
  g_test_add_func("/digests/rounds", test_rounds);
  g_test_add_func("/digests/edit-shares-luck", test_edit_shares_luck);
  return g_test_run();
}
