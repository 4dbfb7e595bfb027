#include "exchange/export/export-refusal.h"
#include "store/disk.h"
#include "store/source.h"
#include "store/support.h"

#include <glib/gstdio.h>

static MsDocument *sample(void) {
  return ms_test_document("loot",
                          "name|abstract|parent|notes|n:int|x:number|on:bool|say:text|tags:list|"
                          "tint:color|dice:roll|span:band|of:ref::loot\n"
                          "base|true||secret|-9007199254740993\n"
                          "칼||base|||=0.1*1|true|=\"a\\b\"|b; a|orange|2d6+1|-1..2.5|칼\n"
                          "bare",
                          NULL);
}

static bool export(MsDocument *document, const char *format, const char *project,
                   MsExportSummary *summary, GError **error) {
  MsExportOptions options = {.project_path = project ? ms_test_path(project) : NULL};
  return ms_export(document, ms_export_find_format(format, NULL), ms_test_path("out"), &options,
                   summary, error);
}

static void test_json(void) {
  g_autoptr(MsDocument) document = sample();
  g_assert_true(export(document, "json", NULL, NULL, NULL));
  ms_assert_file(
      "out/loot.json",
      "[\n  {\"name\": \"칼\", \"n\": -9007199254740993, \"x\": 0.1, \"on\": true, "
      "\"say\": \"=\\\"a\\\\b\\\"\", \"tags\": [\"b\", \"a\"], \"tint\": \"#ffa500\", "
      "\"dice\": \"2d6+1\", \"span\": \"-1..2.5\", \"of\": \"칼\"},\n"
      "  {\"name\": \"bare\", \"n\": null, \"x\": null, \"on\": null, \"say\": \"\", "
      "\"tags\": [], \"tint\": null, \"dice\": null, \"span\": null, \"of\": null}\n]\n");
  ms_assert_file("out/breeds.json", "[]\n");
}

static void test_csv(void) {
  g_autoptr(MsDocument) document = sample();
  g_assert_true(export(document, "csv", NULL, NULL, NULL));
  ms_assert_file("out/loot.csv",
                 "name,n,x,on,say,tags,tint,dice,span,of\n"
                 "칼,-9007199254740993,0.1,true,\"'=\"\"a\\b\"\"\",b; a,#ffa500,2d6+1,'-1..2.5,칼\n"
                 "bare,,,,,,,,,\n");
}

/* Enough cells for several batches of blocks, the last of them short. */
static void test_csv_keeps_the_order_of_many_rows(void) {
  enum { N_ROWS = 2500, N_COLUMNS = 1000 };
  g_autoptr(GString) sheet = g_string_new("name");
  g_autoptr(GString) expected = g_string_new("name");
  for (int c = 0; c < N_COLUMNS; c++) {
    g_string_append_printf(sheet, "|c%d:int:=%d", c, c % 10);
    g_string_append_printf(expected, ",c%d", c);
  }
  for (int r = 0; r < N_ROWS; r++) {
    g_string_append_printf(sheet, "\nr%d", r);
    g_string_append_printf(expected, "\nr%d", r);
    for (int c = 0; c < N_COLUMNS; c += 10)
      g_string_append(expected, ",0,1,2,3,4,5,6,7,8,9");
  }
  g_autoptr(MsDocument) document = ms_test_document("wide", sheet->str, NULL);
  g_assert_true(export(document, "csv", NULL, NULL, NULL));
  ms_assert_file("out/wide.csv", g_string_append_c(expected, '\n')->str);
}

static void test_only_changed_files_are_replaced(void) {
  g_autoptr(MsDocument) document = sample();
  MsExportSummary summary;
  g_assert_true(export(document, "json", NULL, &summary, NULL));
  g_assert_cmpuint(summary.n_changed, ==, summary.n_files);
  ms_test_type(document, "loot", "bare", "n", "4");
  g_assert_true(export(document, "json", NULL, &summary, NULL));
  g_assert_cmpuint(summary.n_changed, ==, 1);
}

static void test_all_or_nothing(void) {
  g_autoptr(MsDocument) document = sample();
  ms_test_write("out/loot.json/in-the-way", "");
  g_assert_false(export(document, "json", NULL, NULL, NULL));
  ms_assert_listing("out", "loot.json");
}

static void test_errors_block_all_but_source(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\na|lots", NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(export(document, "csv", NULL, NULL, &error));
  g_assert_error(error, MS_ERROR, MS_ERROR_DATA);
  ms_assert_listing("out", NULL);
  g_assert_true(export(document, "source", NULL, NULL, NULL));
}

static void test_never_over_a_project(void) {
  g_autoptr(MsDocument) document = sample();
  ms_test_write("out/breeds.csv", "name\nmine\n");
  g_assert_no_errno(symlink("out", ms_test_path("link")));
  g_assert_false(export(document, "csv", "link/", NULL, NULL));
  g_assert_false(export(document, "csv", "out/breeds.csv", NULL, NULL));
  ms_test_write("out/columns.csv", "table\n");
  g_assert_false(export(document, "json", NULL, NULL, NULL));
  ms_assert_listing("out", "breeds.csv columns.csv");
  ms_assert_file("out/breeds.csv", "name\nmine\n");
}

static void delete_loot(MsDocument *document) {
  MsEdit *edit = ms_edit_begin(document, "Delete");
  ms_edit_delete_table(edit, ms_document_find_table(document, "loot"));
  g_assert_true(ms_edit_commit(edit, NULL));
}

static bool exists(const char *name) {
  return g_file_test(ms_test_path(name), G_FILE_TEST_EXISTS);
}

static void test_a_deleted_table_takes_its_file(void) {
  g_autoptr(MsDocument) document = sample();
  ms_test_write("out/mine.json", "[]");
  g_assert_true(export(document, "json", NULL, NULL, NULL));
  g_assert_true(export(document, "csv", NULL, NULL, NULL));
  delete_loot(document);
  MsExportSummary summary;
  g_assert_true(export(document, "json", NULL, &summary, NULL));
  g_assert_cmpuint(summary.n_removed, ==, 1);
  g_assert_false(exists("out/loot.json"));
  g_assert_true(exists("out/loot.csv") && exists("out/mine.json"));

  /* It is now what is being exported. */
  g_assert_true(export(document, "csv", "out/loot.csv", NULL, NULL));
  g_assert_true(exists("out/loot.csv"));
}

static void test_a_file_that_we_did_not_write_stays(void) {
  g_autoptr(MsDocument) document = ms_test_document("loot", "name\ngem", "breeds", "name\na", NULL);
  ms_test_write("out/walls.csv", "mine");
  g_assert_true(export(document, "unreal", NULL, NULL, NULL));
  ms_test_write("out/loot.json", "changed");
  g_autoptr(MsDocument) empty = ms_document_new();
  g_assert_true(export(empty, "unreal", NULL, NULL, NULL));
  g_assert_false(exists("out/loot.csv") || exists("out/breeds.csv"));
  ms_assert_file("out/loot.json", "changed");
  ms_assert_file("out/walls.csv", "mine");
}

/* Expects a refusal of exactly these files, which leaves the folder as it was. */
static void assert_refused(MsDocument *document, const char *format, const char *project,
                           const char *names, const char *cause) {
  g_autofree char *listing = ms_test_dup_listing("out");
  g_autofree char *stamp = ms_source_dup_stamp(ms_test_path("out"));
  g_autofree char *manifest = ms_disk_dup_stamp(ms_test_path("out/" MS_MANIFEST_NAME));
  g_autoptr(GError) error = NULL;
  g_assert_false(export(document, format, project, NULL, &error));
  g_assert_error(error, MS_EXPORT_ERROR, MS_EXPORT_ERROR_NOT_OURS);
  g_auto(GStrv) expected = g_strsplit(names, " ", -1);
  const char *const *paths = ms_export_error_paths(error);
  g_assert_cmpuint(g_strv_length((GStrv)paths), ==, g_strv_length(expected));
  for (guint i = 0; paths[i]; i++) {
    ms_assert_dup(g_path_get_basename(paths[i]), expected[i]);
    ms_assert_contains(error->message, expected[i]);
  }
  ms_assert_contains(error->message, cause);
  ms_assert_listing("out", listing);
  ms_assert_dup(ms_source_dup_stamp(ms_test_path("out")), stamp);
  ms_assert_dup(ms_disk_dup_stamp(ms_test_path("out/" MS_MANIFEST_NAME)), manifest);
}

static bool export_with(MsDocument *document, const MsExportFormat *format,
                        MsExportOptions options) {
  return ms_export(document, format, ms_test_path("out"), &options, NULL, NULL);
}

static void test_only_our_own_files_are_replaced(void) {
  g_autoptr(MsDocument) document = sample();
  ms_test_write("out/skills.json", "the game's");
  ms_test_write("out/breeds.json", "[]\n");
  assert_refused(document, "json", NULL, "skills.json", "No export");
  g_assert_true(export_with(document, &ms_export_json, (MsExportOptions){.replace = true}));
  g_assert_true(export(document, "unity", "another", NULL, NULL));

  ms_test_write("out/breeds.json", "edited");
  ms_test_write("out/loot.json", "edited too");
  assert_refused(document, "json", NULL, "breeds.json loot.json", "has changed");
  MsExportOptions agreed = {.replaceable = (const char *[]){ms_test_path("out/loot.json"), NULL}};
  g_assert_false(export_with(document, &ms_export_json, agreed));
  g_assert_no_errno(g_unlink(ms_test_path("out/breeds.json")));
  g_assert_true(export_with(document, &ms_export_json, agreed));
}

static void test_source_spares_other_peoples_tables(void) {
  g_autoptr(MsDocument) document = sample();
  g_assert_true(export(document, "source", "mine", NULL, NULL));
  ms_test_type(document, "loot", "bare", "n", "4");
  assert_refused(document, "source", "theirs", "loot.csv", "Another project");
  assert_refused(document, "source", NULL, "loot.csv", "Another project");
  g_assert_true(export(document, "source", "mine", NULL, NULL));

  ms_test_write("out/loot.csv", "name\ntheir gem\n");
  delete_loot(document);
  assert_refused(document, "source", "mine", "loot.csv", "to be deleted");
  g_assert_true(export_with(document, &ms_export_source, (MsExportOptions){.replace = true}));
  g_autoptr(MsDocument) written = ms_test_load("out", NULL);
  ms_test_assert_same(written, document);
}

static void test_a_project_knows_its_files_after_its_first_save(void) {
  g_autoptr(MsDocument) document = sample();
  g_assert_true(export_with(document, &ms_export_source, (MsExportOptions){.untitled_id = 1}));
  ms_test_type(document, "loot", "bare", "n", "4");
  g_assert_false(export_with(document, &ms_export_source, (MsExportOptions){.untitled_id = 2}));
  g_assert_true(
      export_with(document, &ms_export_source,
                  (MsExportOptions){.project_path = ms_test_path("saved"), .untitled_id = 1}));
}

static void test_another_projects_export_can_be_spared(void) {
  g_autoptr(MsDocument) document = sample();
  g_autofree char *first = g_strdup(ms_test_path("first"));
  g_autofree char *second = g_strdup(ms_test_path("second"));
  MsExportOptions options = {.project_path = first, .spares_others = true};
  g_assert_true(export_with(document, &ms_export_json, options));
  ms_test_type(document, "loot", "bare", "n", "4");
  options.preset = "used";
  g_assert_true(export_with(document, &ms_export_json, options));
  ms_test_type(document, "loot", "bare", "n", "5");
  options.project_path = second;
  g_assert_false(export_with(document, &ms_export_json, options));
  options.spares_others = false;
  g_assert_true(export_with(document, &ms_export_json, options));
}

static void test_the_used_preset_follows_the_project(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nwolf|4", NULL);
  const MsExportFormat *csv = ms_export_find_format("csv", NULL);
  g_assert_true(export_with(document, csv, (MsExportOptions){.preset = "used"}));
  ms_assert_listing("out", ".monstersheet-manifest breeds.csv players.csv");
  ms_test_type(document, "breeds", "wolf", "damage", "7");
  g_assert_true(export_with(document, csv, (MsExportOptions){.preset = "used"}));
  ms_assert_file("out/breeds.csv", "name,hp,damage\nwolf,4,7\n");
  g_assert_cmpuint(ms_table_n_rows(ms_document_table(document, MS_TABLE_EXPORTS)), ==, 0);
}

static void test_derived_files_never_replace_primary_ones(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nwolf|=2*2", NULL);
  g_assert_true(export(document, "source", "mine", NULL, NULL));
  g_assert_no_errno(g_unlink(ms_test_path("out/columns.csv")));
  g_autoptr(GError) error = NULL;
  g_assert_false(export(document, "csv", "mine", NULL, &error));
  ms_assert_contains(error->message, "breeds.csv: It holds original or source data.");
}

static void test_a_workbook_takes_the_name_given(void) {
  g_autoptr(MsDocument) document = sample();
  MsExportOptions window = {.project_path = ms_test_path("늪.monstersheet"), .workbook = "늪.xlsx"};
  g_assert_true(ms_export(document, &ms_export_xlsx, ms_test_path("out"), &window, NULL, NULL));
  window.workbook = "늪 2.xlsx";
  g_assert_true(ms_export(document, &ms_export_xlsx, ms_test_path("out"), &window, NULL, NULL));
  g_assert_false(g_file_test(ms_test_path("out/monstersheet.xlsx"), G_FILE_TEST_EXISTS));
  g_assert_true(export(document, "xlsx", "늪.monstersheet", NULL, NULL));
  g_assert_true(g_file_test(ms_test_path("out/늪.xlsx"), G_FILE_TEST_EXISTS));
  g_assert_true(g_file_test(ms_test_path("out/늪 2.xlsx"), G_FILE_TEST_EXISTS));
  g_assert_true(g_file_test(ms_test_path("out/monstersheet.xlsx"), G_FILE_TEST_EXISTS));
}

static char *dup_written(const char *file, const char *project) {
  MsWrittenFile about;
  g_autoptr(GBytes) written =
      ms_manifest_dup_written(ms_test_path(file), ms_test_path(project), &about);
  return written && about.is_own ? g_strdup(g_bytes_get_data(written, NULL)) : NULL;
}

static void test_the_manifest_keeps_what_was_written(void) {
  g_autoptr(MsDocument) document = ms_test_document("큰 loot", "name|n:int\ngem|1", NULL);
  g_assert_true(export(document, "csv", "p", NULL, NULL));
  ms_test_type(document, "큰 loot", "gem", "n", "2");
  g_assert_true(export(document, "json", "p", NULL, NULL));
  g_assert_true(export(document, "xlsx", "p", NULL, NULL));
  ms_test_write("out/큰 loot.csv", "edited");
  ms_assert_dup(dup_written("out/큰 loot.csv", "p"), "name,n\ngem,1\n");
  ms_assert_dup(dup_written("out/큰 loot.csv", "q"), NULL);
  ms_assert_dup(dup_written("out/monstersheet.xlsx", "p"), NULL);

  g_assert_no_errno(g_mkdir(ms_test_path("moved"), 0700));
  g_assert_no_errno(g_rename(ms_test_path("out"), ms_test_path("moved/out")));
  ms_assert_dup(dup_written("moved/out/큰 loot.json", "elsewhere/p"),
                "[\n  {\"name\": \"gem\", \"n\": 2}\n]\n");
}

static void test_a_damaged_manifest_knows_less(void) {
  g_autoptr(MsDocument) document = sample();
  g_assert_true(export(document, "csv", "p", NULL, NULL));
  const char *path = ms_test_path("out/" MS_MANIFEST_NAME);
  g_autoptr(GBytes) whole = ms_disk_read(path, NULL);
  gsize size;
  const char *bytes = g_bytes_get_data(whole, &size);
  g_autoptr(GString) mangled =
      g_string_new("<<<<<<< HEAD\r\ncsv 0 1-0 99999999999999999999 0 0 loot.csv\n=======\n");
  for (gsize i = 0; i < size; i++)
    g_string_append_len(mangled, bytes[i] == '\n' ? "\r\n" : &bytes[i], bytes[i] == '\n' ? 2 : 1);
  g_assert_true(g_file_set_contents(path, mangled->str, (gssize)mangled->len, NULL));
  ms_assert_dup(dup_written("out/loot.csv", "p"), NULL);
  ms_test_type(document, "loot", "bare", "n", "4");
  g_assert_true(export(document, "json", "p", NULL, NULL));
  g_assert_true(export(document, "csv", "p", NULL, NULL));

  g_assert_no_errno(truncate(path, 100));
  ms_test_type(document, "loot", "bare", "n", "5");
  assert_refused(document, "csv", "p", "loot.csv", "No export");
}

static void test_the_manifest_is_not_written_through_a_link(void) {
  g_autoptr(MsDocument) document = sample();
  ms_test_write("out/diary", "mine");
  g_assert_no_errno(symlink("diary", ms_test_path("out/" MS_MANIFEST_NAME)));
  g_assert_true(export(document, "json", NULL, NULL, NULL));
  ms_assert_file("out/diary", "mine");
}

static void test_a_write_just_before_the_commit_is_kept(void) {
  ms_test_write("out/a", "old");
  const char *const written[] = {"out/a", "out/b", "out/c"};
  for (guint i = 0; i < G_N_ELEMENTS(written); i++) {
    ms_test_write("out/c", "old");
    g_autoptr(MsStage) stage = ms_stage_new(ms_test_path("out"));
    ms_stage_add(stage, "a", "new", 3);
    ms_stage_add(stage, "b", "new", 3);
    ms_stage_remove(stage, "c");
    g_assert_true(ms_stage_prepare(stage, NULL));
    ms_test_write(written[i], "theirs");
    g_autoptr(GError) error = NULL;
    g_assert_false(ms_stage_commit(stage, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    ms_assert_file(written[i], "theirs");
  }
}

int main(int argc, char **argv) {
  ms_test_init_files(&argc, &argv);
  g_test_add_func("/export/json", test_json);
  g_test_add_func("/export/csv", test_csv);
  g_test_add_func("/export/csv/many-rows", test_csv_keeps_the_order_of_many_rows);
  g_test_add_func("/export/only-changed-files-are-replaced", test_only_changed_files_are_replaced);
  g_test_add_func("/export/all-or-nothing", test_all_or_nothing);
  g_test_add_func("/export/errors-block-all-but-source", test_errors_block_all_but_source);
  g_test_add_func("/export/never-over-a-project", test_never_over_a_project);
  g_test_add_func("/export/a-deleted-table-takes-its-file", test_a_deleted_table_takes_its_file);
  g_test_add_func("/export/a-file-that-we-did-not-write-stays",
                  test_a_file_that_we_did_not_write_stays);
  g_test_add_func("/export/only-our-own-files-are-replaced", test_only_our_own_files_are_replaced);
  g_test_add_func("/export/source-spares-other-peoples-tables",
                  test_source_spares_other_peoples_tables);
  g_test_add_func("/export/a-project-knows-its-files-after-its-first-save",
                  test_a_project_knows_its_files_after_its_first_save);
  g_test_add_func("/export/another-projects-export-can-be-spared",
                  test_another_projects_export_can_be_spared);
  g_test_add_func("/export/the-used-preset-follows-the-project",
                  test_the_used_preset_follows_the_project);
  g_test_add_func("/export/derived-files-never-replace-primary-ones",
                  test_derived_files_never_replace_primary_ones);
  g_test_add_func("/export/the-manifest-keeps-what-was-written",
                  test_the_manifest_keeps_what_was_written);
  g_test_add_func("/export/a-damaged-manifest-knows-less", test_a_damaged_manifest_knows_less);
  g_test_add_func("/export/the-manifest-is-not-written-through-a-link",
                  test_the_manifest_is_not_written_through_a_link);
  g_test_add_func("/export/a-write-just-before-the-commit-is-kept",
                  test_a_write_just_before_the_commit_is_kept);
  g_test_add_func("/export/workbook-name", test_a_workbook_takes_the_name_given);
  return g_test_run();
}
