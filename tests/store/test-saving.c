/* Saving under injected failures, for both forms of a project. */
#include "store/disk.h"
#include "store/support.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

typedef struct {
  const char *project;
  const char *folder, *file; /* that a change to breeds is written to */
  MsProjectForm form;
} Case;

typedef struct {
  MsDocument *document;
  MsOrigin *origin;
  char *listing;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data) {
  const Case *c = data;
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nslime|1", NULL);
  ms_test_save(document, c->project, c->form);
  fixture->document = ms_test_load(c->project, &fixture->origin);
  fixture->listing = ms_test_dup_listing(c->folder);
  ms_test_type(fixture->document, "breeds", "slime", "hp", "2");
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  g_object_unref(fixture->document);
  ms_origin_free(fixture->origin);
  g_free(fixture->listing);
}

static void assert_saved_hp(const char *project, const char *hp) {
  g_autoptr(MsDocument) saved = ms_test_load(project, NULL);
  ms_assert_texts(saved, "breeds", "hp", hp);
}

static void assert_failed_cleanly(Fixture *fixture, const Case *c, const GError *error,
                                  const char *cause) {
  g_assert_nonnull(error);
  ms_assert_contains(error->message, cause);
  assert_saved_hp(c->project, "1");
  ms_assert_listing(c->folder, fixture->listing);
  g_assert_true(ms_project_save(fixture->document, fixture->origin, NULL));
  assert_saved_hp(c->project, "2");
}

static void test_full_disk(Fixture *fixture, gconstpointer data) {
  struct rlimit before;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &before));
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max}));
  g_autoptr(GError) error = NULL;
  ms_project_save(fixture->document, fixture->origin, &error);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &before));
  assert_failed_cleanly(fixture, data, error, g_strerror(EFBIG));
}

static void fail_while_read_only(Fixture *fixture, const Case *c, const char *name) {
  g_assert_no_errno(g_chmod(ms_test_path(name), 0500));
  g_autoptr(GError) error = NULL;
  ms_project_save(fixture->document, fixture->origin, &error);
  g_assert_no_errno(g_chmod(ms_test_path(name), 0700));
  assert_failed_cleanly(fixture, c, error, g_strerror(EACCES));
}

static void test_read_only_folder(Fixture *fixture, gconstpointer data) {
  fail_while_read_only(fixture, data, ((const Case *)data)->folder);
}

static void test_read_only_file(Fixture *fixture, gconstpointer data) {
  fail_while_read_only(fixture, data, ((const Case *)data)->file);
}

static void test_links_and_mode_survive(Fixture *fixture, gconstpointer data) {
  const Case *c = data;
  g_assert_no_errno(g_chmod(ms_test_path(c->file), 0660));
  g_assert_no_errno(link(ms_test_path(c->file), ms_test_path("backup")));
  g_autofree char *backup = ms_disk_dup_stamp(ms_test_path("backup"));
  g_assert_no_errno(symlink(ms_test_path(c->project), ms_test_path("link")));
  ms_test_save(fixture->document, "link", c->form);
  g_assert_true(g_file_test(ms_test_path("link"), G_FILE_TEST_IS_SYMLINK));
  assert_saved_hp(c->project, "2");
  ms_assert_dup(ms_disk_dup_stamp(ms_test_path("backup")), backup);
  struct stat status;
  g_assert_no_errno(stat(ms_test_path(c->file), &status));
  g_assert_cmpuint(status.st_mode & 0777, ==, 0660);
}

static void test_other_writer(Fixture *fixture, gconstpointer data) {
  const Case *c = data;
  g_autoptr(MsDocument) theirs = ms_test_document("breeds", "name|hp\nslime|3", NULL);

  ms_test_save(theirs, c->project, c->form);

  g_autoptr(GError) error = NULL;
  g_assert_false(ms_project_save(fixture->document, fixture->origin, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  assert_saved_hp(c->project, "3");
}

enum { N_WRITERS = 4, N_TURNS = 5 };

static gpointer add_rows(gpointer project) {
  for (guint n_added = 0; n_added < N_TURNS;) {
    g_autoptr(MsOrigin) origin = NULL;
    g_autoptr(MsDocument) document = ms_test_load(project, &origin);
    MsEdit *edit = ms_edit_begin(document, "Add");
    ms_edit_insert_rows(edit, ms_document_table(document, MS_TABLE_BREEDS), 0, 1);
    g_assert_true(ms_edit_commit(edit, NULL));
    g_autoptr(GError) error = NULL;
    if (ms_project_save(document, origin, &error))
      n_added++;
    else
      g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  }
  return NULL;
}

static void test_overlapping_saves(Fixture *fixture, gconstpointer data) {
  const Case *c = data;
  GThread *writers[N_WRITERS];
  for (guint i = 0; i < N_WRITERS; i++)
    writers[i] = g_thread_new("writer", add_rows, (gpointer)c->project);
  for (guint i = 0; i < N_WRITERS; i++)
    g_thread_join(writers[i]);
  g_autoptr(MsDocument) saved = ms_test_load(c->project, NULL);
  g_assert_cmpuint(ms_table_n_rows(ms_document_table(saved, MS_TABLE_BREEDS)), ==,
                   1 + N_WRITERS * N_TURNS);
}

static void test_deleted_meanwhile(Fixture *fixture, gconstpointer data) {
  const Case *c = data;
  g_assert_no_errno(g_rename(ms_test_path(c->project), ms_test_path("moved")));
  g_assert_true(ms_project_save(fixture->document, fixture->origin, NULL));
  assert_saved_hp(c->project, "2");
}

int main(int argc, char **argv) {
  static const Case CASES[] = {{"in/file", "in", "in/file", MS_FORM_FILE},
                               {"in/folder", "in/folder", "in/folder/breeds.csv", MS_FORM_FOLDER}};
  static const struct {
    const char *name;
    void (*run)(Fixture *fixture, gconstpointer data);
  } TESTS[] = {{"full-disk", test_full_disk},
               {"read-only-folder", test_read_only_folder},
               {"read-only-file", test_read_only_file},
               {"links-and-mode-survive", test_links_and_mode_survive},
               {"other-writer", test_other_writer},
               {"overlapping-saves", test_overlapping_saves},
               {"deleted-meanwhile", test_deleted_meanwhile}};
  ms_test_init_files(&argc, &argv);
  (void)signal(SIGXFSZ, SIG_IGN);
  for (guint c = 0; c < G_N_ELEMENTS(CASES); c++)
    for (guint t = 0; t < G_N_ELEMENTS(TESTS); t++) {
      g_autofree char *path = g_strdup_printf("/saving/%s/%s", CASES[c].project, TESTS[t].name);
      g_test_add(path, Fixture, &CASES[c], set_up, TESTS[t].run, tear_down);
    }
  return g_test_run();
}
