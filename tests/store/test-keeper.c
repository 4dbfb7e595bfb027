#include "store/keeping.h"
#include "store/support.h"

#include <glib/gstdio.h>

#define PROJECT "in/p.monstersheet"

static void write_project(const char *name, MsProjectForm form, const char *breeds) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", breeds, NULL);
  ms_test_save(document, name, form);
}

static MsKeeper *open_expecting(const char *name, bool restored) {
  MsRecovered recovered;
  g_autoptr(GError) error = NULL;
  MsKeeper *keeper = ms_test_open(ms_test_path(name), &recovered, &error);
  g_assert_no_error(error);
  g_assert_cmpint(recovered.restored, ==, restored);
  g_assert_cmpint(ms_keeper_is_unsaved(keeper), ==, restored);
  g_assert_cmpuint(recovered.copies->len, ==, 0);
  g_ptr_array_unref(recovered.copies);
  return keeper;
}

static MsKeeper *open_edited(void) {
  write_project(PROJECT, MS_FORM_FILE, "name|hp\nslime|1");
  MsKeeper *keeper = open_expecting(PROJECT, false);
  ms_test_type(ms_keeper_document(keeper), "breeds", "slime", "hp", "2");
  return keeper;
}

static void stop_without_saving(MsKeeper *keeper) {
  g_assert_finalize_object(keeper);
}

static bool save(MsKeeper *keeper, const char *name, GError **error) {
  GAsyncResult *result = NULL;
  ms_test_start_saving(keeper, name ? ms_test_path(name) : NULL, &result);
  return ms_test_finish_saving(keeper, &result, error);
}

static void raise_flag(bool *flag) {
  *flag = true;
}

static void wait_for_signal(MsKeeper *keeper, const char *signal) {
  bool seen = false;
  gulong handler = g_signal_connect_swapped(keeper, signal, G_CALLBACK(raise_flag), &seen);
  while (!seen)
    g_main_context_iteration(NULL, TRUE);
  g_signal_handler_disconnect(keeper, handler);
}

#define assert_hp(keeper, expected)                                                                \
  ms_assert_texts(ms_keeper_document(keeper), "breeds", "hp", expected)

static void test_restores_and_discards(void) {
  stop_without_saving(open_edited());
  stop_without_saving(open_expecting(PROJECT, true));
  MsKeeper *keeper = open_expecting(PROJECT, true);
  assert_hp(keeper, "2");
  g_assert_true(ms_keeper_take_theirs(keeper, NULL));
  assert_hp(keeper, "1");
  stop_without_saving(keeper);
  stop_without_saving(open_expecting(PROJECT, false));
}

static void test_changed_file_gives_a_copy(void) {
  stop_without_saving(open_edited());
  write_project(PROJECT, MS_FORM_FILE, "name|hp\norc|9");
  MsRecovered recovered;
  g_autoptr(MsKeeper) keeper = ms_test_open(ms_test_path(PROJECT), &recovered, NULL);
  g_autoptr(GPtrArray) copies = recovered.copies;
  assert_hp(keeper, "9");
  g_assert_cmpuint(copies->len, ==, 1);
  assert_hp(copies->pdata[0], "2");
  g_assert_cmpstr(ms_keeper_name(copies->pdata[0]), ==, "p (recovered)");
  g_assert_null(ms_keeper_origin(copies->pdata[0]));
}

static void assert_offered(const char *name) {
  g_autoptr(GPtrArray) orphans = ms_journal_take_orphans(NULL);
  g_assert_cmpuint(orphans->len, ==, 1);
  g_autoptr(MsKeeper) keeper = ms_keeper_recover(g_ptr_array_steal_index(orphans, 0), NULL);
  g_assert_cmpstr(ms_keeper_name(keeper), ==, name);
  g_assert_true(ms_keeper_is_unsaved(keeper));
  assert_hp(keeper, "2");
  ms_keeper_abandon(keeper);
  g_autoptr(GPtrArray) left = ms_journal_take_orphans(NULL);
  g_assert_cmpuint(left->len, ==, 0);
}

static void test_untitled_and_moved_are_offered(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name\nslime", NULL);
  write_project(PROJECT, MS_FORM_FILE, "name");
  MsKeeper *untitled = ms_keeper_new(document, "Untitled", false);
  ms_test_type(document, "breeds", "slime", "hp", "2");
  stop_without_saving(untitled);
  stop_without_saving(open_edited());
  assert_offered("Untitled");
  g_assert_no_errno(g_rename(ms_test_path(PROJECT), ms_test_path("moved")));
  assert_offered("p (recovered)");
}

static void test_save_retires_only_its_edits(void) {
  MsKeeper *keeper = open_edited();
  GAsyncResult *result = NULL;
  ms_test_start_saving(keeper, NULL, &result);
  ms_test_type(ms_keeper_document(keeper), "breeds", "slime", "hp", "3");
  g_assert_true(ms_test_finish_saving(keeper, &result, NULL));
  g_autoptr(MsDocument) saved = ms_test_load(PROJECT, NULL);
  ms_assert_texts(saved, "breeds", "hp", "2");
  stop_without_saving(keeper);
  keeper = open_expecting(PROJECT, true);
  assert_hp(keeper, "3");
  g_assert_true(save(keeper, NULL, NULL));
  stop_without_saving(keeper);
  stop_without_saving(open_expecting(PROJECT, false));
}

static void test_failed_save_keeps_the_edits(void) {
  MsKeeper *keeper = open_edited();
  g_assert_no_errno(g_chmod(ms_test_path("in"), 0500));
  g_assert_false(save(keeper, NULL, NULL));
  g_assert_no_errno(g_chmod(ms_test_path("in"), 0700));
  g_assert_true(ms_keeper_is_unsaved(keeper));
  stop_without_saving(keeper);
  stop_without_saving(open_expecting(PROJECT, true));
}

static void test_one_keeper_a_project(void) {
  MsKeeper *first = open_edited();
  g_assert_no_errno(symlink(ms_test_path(PROJECT), ms_test_path("link")));
  MsRecovered recovered;
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_test_open(ms_test_path("link"), &recovered, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_true(save(first, "other", NULL));
  MsKeeper *second = open_expecting(PROJECT, false);
  g_assert_false(save(second, "other", NULL));
  stop_without_saving(first);
  stop_without_saving(second);
}

static void test_reloads_when_nothing_is_unsaved(void) {
  for (MsProjectForm form = MS_FORM_FILE; form <= MS_FORM_FOLDER; form++) {
    const char *name = form == MS_FORM_FILE ? "file" : "folder";
    write_project(name, form, "name|hp\nslime|1");
    g_autoptr(MsKeeper) keeper = open_expecting(name, false);
    write_project(name, form, "name|hp\norc|5\nslime|1");
    wait_for_signal(keeper, "reloaded");
    write_project(name, form, "name|hp\norc|6\nslime|1");
    wait_for_signal(keeper, "reloaded");
    assert_hp(keeper, "6|1");
    g_assert_false(ms_keeper_is_unsaved(keeper));
  }
}

static void test_diverging_loses_neither_side(void) {
  MsKeeper *keeper = open_edited();
  write_project(PROJECT, MS_FORM_FILE, "name|hp\nslime|9");
  wait_for_signal(keeper, "diverged");
  assert_hp(keeper, "2");
  g_assert_false(save(keeper, NULL, NULL));
  g_assert_false(save(keeper, PROJECT, NULL));
  g_assert_true(ms_keeper_take_theirs(keeper, NULL));
  assert_hp(keeper, "9");
  ms_document_undo(ms_keeper_document(keeper));
  assert_hp(keeper, "2");
  g_assert_true(save(keeper, NULL, NULL));
  stop_without_saving(keeper);
}

static void test_deleted_or_ruined_counts_as_unsaved(void) {
  write_project(PROJECT, MS_FORM_FILE, "name|hp\nslime|1");
  MsKeeper *keeper = open_expecting(PROJECT, false);
  g_assert_no_errno(g_unlink(ms_test_path(PROJECT)));
  wait_for_signal(keeper, "trouble");
  g_assert_true(ms_keeper_is_unsaved(keeper));
  g_assert_true(save(keeper, NULL, NULL));
  ms_test_write(PROJECT, "ruined");
  wait_for_signal(keeper, "trouble");
  g_assert_true(ms_keeper_is_unsaved(keeper));
  assert_hp(keeper, "1");
  stop_without_saving(keeper);
}

static void test_unwritable_store_is_reported_and_retried(void) {
  const char *home = ms_test_path("data/monstersheet/recovery");
  g_assert_no_errno(g_mkdir_with_parents(home, 0700));
  g_assert_no_errno(g_chmod(home, 0500));
  MsKeeper *keeper = open_edited();
  g_assert_false(ms_keeper_flush(keeper));
  wait_for_signal(keeper, "trouble");
  g_assert_no_errno(g_chmod(home, 0700));
  while (!ms_keeper_flush(keeper))
    g_usleep(10000);
  stop_without_saving(keeper);
  stop_without_saving(open_expecting(PROJECT, true));
}

int main(int argc, char **argv) {
  ms_test_init_files(&argc, &argv);
  g_test_add_func("/keeper/restores-and-discards", test_restores_and_discards);
  g_test_add_func("/keeper/changed-file-gives-a-copy", test_changed_file_gives_a_copy);
  g_test_add_func("/keeper/untitled-and-moved-are-offered", test_untitled_and_moved_are_offered);
  g_test_add_func("/keeper/save-retires-only-its-edits", test_save_retires_only_its_edits);
  g_test_add_func("/keeper/failed-save-keeps-the-edits", test_failed_save_keeps_the_edits);
  g_test_add_func("/keeper/one-keeper-a-project", test_one_keeper_a_project);
  g_test_add_func("/keeper/reloads-when-nothing-is-unsaved", test_reloads_when_nothing_is_unsaved);
  g_test_add_func("/keeper/diverging-loses-neither-side", test_diverging_loses_neither_side);
  g_test_add_func("/keeper/deleted-or-ruined-counts-as-unsaved",
                  test_deleted_or_ruined_counts_as_unsaved);
  g_test_add_func("/keeper/unwritable-store-is-reported-and-retried",
                  test_unwritable_store_is_reported_and_retried);
  return g_test_run();
}
