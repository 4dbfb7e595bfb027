#include "exchange/export/export-refusal.h"
#include "exchange/export/live-link.h"
#include "store/support.h"

#include <glib/gstdio.h>

static void wait_for(MsLiveLink *link, MsLinkState state) {
  while (ms_live_link_state(link) != state)
    g_main_context_iteration(NULL, TRUE);
}

static guint64 inode_of(const char *name) {
  g_autofree char *path = g_build_filename(ms_test_path("data"), name, NULL);
  GStatBuf status;
  g_assert_cmpint(g_stat(path, &status), ==, 0);
  return status.st_ino;
}

static void assert_exported(const char *part) {
  g_autofree char *path = g_build_filename(ms_test_path("data"), "breeds.json", NULL);
  g_autofree char *content = NULL;
  g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
  g_assert_nonnull(strstr(content, part));
}

static void test_follows_valid_edits(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nslime|80", NULL);
  MsLiveLink *link = ms_live_link_new(
      document, &(MsExportJob){ms_export_find_format("json", NULL), ms_test_path("data")});
  wait_for(link, MS_LINK_CURRENT);
  assert_exported("\"hp\": 80");
  guint64 players = inode_of("players.json"), breeds = inode_of("breeds.json");

  ms_test_type(document, "breeds", "slime", "hp", "90");
  wait_for(link, MS_LINK_CURRENT);
  assert_exported("\"hp\": 90");
  g_assert_cmpuint(inode_of("players.json"), ==, players);
  g_assert_cmpuint(inode_of("breeds.json"), !=, breeds);

  ms_test_type(document, "breeds", "slime", "hp", "lots");
  wait_for(link, MS_LINK_STALLED);
  g_assert_error(ms_live_link_error(link), MS_ERROR, MS_ERROR_DATA);
  assert_exported("\"hp\": 90");

  ms_test_type(document, "breeds", "slime", "hp", "70");
  wait_for(link, MS_LINK_CURRENT);
  assert_exported("\"hp\": 70");

  ms_document_undo(document);
  ms_document_undo(document);
  g_assert_finalize_object(link);
  ms_export_jobs_wait();
  assert_exported("\"hp\": 90");
  while (g_main_context_iteration(NULL, FALSE))
    ;
}

static void pause_by_editing(MsLiveLink *link, MsDocument *document, const char *path,
                             const char *hp) {
  g_assert_true(g_file_set_contents(path, "by hand", -1, NULL));
  ms_test_type(document, "breeds", "slime", "hp", hp);
  wait_for(link, MS_LINK_STALLED);
  g_assert_cmpstrv(ms_export_error_paths(ms_live_link_error(link)), ((const char *[]){path, NULL}));
  assert_exported("by hand");
}

static void test_pauses_for_a_changed_file(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nslime|80", NULL);
  g_autofree char *path = g_build_filename(ms_test_path("data"), "breeds.json", NULL);
  MsLiveLink *link =
      ms_live_link_new(document, &(MsExportJob){&ms_export_json, ms_test_path("data")});
  wait_for(link, MS_LINK_CURRENT);
  pause_by_editing(link, document, path, "90");
  ms_live_link_retry(link, (const char *[]){path, NULL});
  wait_for(link, MS_LINK_CURRENT);
  assert_exported("\"hp\": 90");

  pause_by_editing(link, document, path, "95");
  g_assert_no_errno(g_unlink(path));
  wait_for(link, MS_LINK_CURRENT);
  assert_exported("\"hp\": 95");
  g_assert_finalize_object(link);
  ms_export_jobs_wait();
  while (g_main_context_iteration(NULL, FALSE))
    ;
}

static void test_suits_what_games_read(void) {
  g_autoptr(GString) others = g_string_new(NULL);
  for (const MsExportFormat *const *format = ms_export_formats(); *format; format++)
    if (!ms_live_link_suits(*format))
      g_string_append_printf(others, "%s ", (*format)->name);
  g_assert_cmpstr(others->str, ==, "source xlsx ");
}

int main(int argc, char **argv) {
  ms_test_init_files(&argc, &argv);
  g_test_add_func("/live-link/follows-valid-edits", test_follows_valid_edits);
  g_test_add_func("/live-link/pauses-for-a-changed-file", test_pauses_for_a_changed_file);
  g_test_add_func("/live-link/suits-what-games-read", test_suits_what_games_read);
  return g_test_run();
}
