#include "model/pictures.h"
#include "store/support.h"
#include "store/waiting.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

static char *dup_look(MsDocument *document, const char *table, const char *row) {
  MsRowPicture picture;
  bool shown = ms_row_picture(ms_document_find_table(document, table),
                              ms_test_row(document, table, row), &picture);
  return picture.creature
             ? g_strdup_printf("%s %06x%s", picture.creature, picture.rgb, shown ? "" : " left out")
             : g_strdup(picture.path);
}

static void test_creatures(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|hp|image|color\ndog||5|Wolf|#102030\npup|dog|||red\nWolf Spider||5||#000080\n"
      "thing||5|wolff|#008000\nkin|thing",
      "players", "name|hp|breed|color\ntamer||pup|\nhero|5||#0000ff\npet||Wolf Spider", NULL);
  ms_assert_dup(dup_look(document, "breeds", "dog"), "wolf 102030");
  ms_assert_dup(dup_look(document, "breeds", "pup"), "wolf ff0000");
  ms_assert_dup(dup_look(document, "players", "tamer"), "wolf ff0000");
  ms_assert_dup(dup_look(document, "breeds", "Wolf Spider"), "spider 000080");
  ms_assert_dup(dup_look(document, "breeds", "thing"), "slime 008000");
  ms_assert_dup(dup_look(document, "players", "hero"), "knight 0000ff");
  ms_assert_dup(dup_look(document, "players", "pet"), "spider 000080");

  ms_assert_problems(document, "missing-picture breeds:4:image");
  MsProblem problem = ms_document_problems(document).items[0];
  MsEdit *edit = ms_edit_begin(document, "Fix");
  ms_edit_fix(edit, &problem, 0);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "breeds", "image", "Wolf|||wolf|");
}

static void test_common_words(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|abstract|hp|color\nundead||true|5|#000001\nNecromancer|undead\n"
      "skeleton warrior|undead\ngiant scorpion|undead\ncave_troll|undead\n"
      "여우|undead\n구미호|undead\n도깨비불|undead\n불여우|undead\n해골 전사|undead\n"
      "무지개|undead",
      NULL);
  ms_assert_dup(dup_look(document, "breeds", "undead"), "zombie 000001 left out");
  ms_assert_dup(dup_look(document, "breeds", "Necromancer"), "mage 000001");
  ms_assert_dup(dup_look(document, "breeds", "skeleton warrior"), "skeleton 000001");
  ms_assert_dup(dup_look(document, "breeds", "giant scorpion"), "crab 000001");
  ms_assert_dup(dup_look(document, "breeds", "cave_troll"), "orc 000001");
  ms_assert_dup(dup_look(document, "breeds", "여우"), "wolf 000001");
  ms_assert_dup(dup_look(document, "breeds", "구미호"), "wolf 000001");
  ms_assert_dup(dup_look(document, "breeds", "도깨비불"), "wisp 000001");
  ms_assert_dup(dup_look(document, "breeds", "불여우"), "wolf 000001");
  ms_assert_dup(dup_look(document, "breeds", "해골 전사"), "skeleton 000001");
  ms_assert_dup(dup_look(document, "breeds", "무지개"), "zombie 000001");
}

static void test_compound_names(void) {
  static const char *const CASES[][2] = {
      {"tidewolf", "wolf"}, {"giant hellhound", "wolf"}, {"FireBat", "bat"},
      {"wolfling", "wolf"}, {"combat drone", "robot"},   {"servant", "slime"},
      {"battler", "slime"}, {"damage dummy", "slime"},   {"mammoth", "boar"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *sheet = g_strdup_printf("name|hp|color\n%s|5|#000001", CASES[i][0]);
    g_autofree char *look = g_strconcat(CASES[i][1], " 000001", NULL);
    g_autoptr(MsDocument) document = ms_test_document("breeds", sheet, NULL);
    ms_assert_dup(dup_look(document, "breeds", CASES[i][0]), look);
  }
}

static void test_children_look_like_their_parents(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|abstract|hp|image\ngrub|||5\nwolf|||5\nalpha|wolf\nalpha guard|alpha\n"
      "odd one|wolf|||cat\nbig grub|grub\ncave bat|grub\nundead||true|5\nshambler|undead",
      "players", "name|breed\npet|alpha", NULL);
  ms_assert_dup(dup_look(document, "breeds", "alpha"), "wolf 8d97a8");
  ms_assert_dup(dup_look(document, "breeds", "alpha guard"), "wolf 8d97a8");
  ms_assert_dup(dup_look(document, "players", "pet"), "wolf 8d97a8");
  ms_assert_dup(dup_look(document, "breeds", "odd one"), "cat e5a04e");
  ms_assert_dup(dup_look(document, "breeds", "grub"), "slime 5cc46a");
  ms_assert_dup(dup_look(document, "breeds", "big grub"), "slime 5cc46a");
  ms_assert_dup(dup_look(document, "breeds", "cave bat"), "bat 7b62a8");
  ms_assert_dup(dup_look(document, "breeds", "shambler"), "zombie 8fb58a");
}

static void test_files(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|image\norc|5|..\\art\\오크.PNG", NULL);
  g_autofree char *art = g_build_filename(ms_test_path("data"), "art", NULL);
  g_autofree char *project = g_build_filename(ms_test_path("data"), "game", NULL);
  g_autofree char *path = g_build_filename(art, "오크.PNG", NULL);
  g_assert_cmpint(g_mkdir_with_parents(art, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, "x", -1, NULL));
  ms_assert_problems(document, "missing-picture breeds:1:image");
  ms_assert_dup(ms_document_dup_picture_text(document, path), path);

  ms_document_set_folder(document, project);
  ms_assert_problems(document, "");
  ms_assert_dup(dup_look(document, "breeds", "orc"), path);
  ms_assert_dup(ms_document_dup_picture_text(document, path), "../art/오크.PNG");

  ms_document_refuse_picture(document, path);
  ms_document_recheck_pictures(document);
  ms_assert_problems(document, "missing-picture breeds:1:image");

  g_assert_cmpint(g_remove(path), ==, 0);
  ms_document_recheck_pictures(document);
  g_assert_true(g_file_set_contents(path, "y", -1, NULL));
  ms_document_recheck_pictures(document);
  ms_assert_problems(document, "");

  g_assert_cmpint(g_remove(path), ==, 0);
  ms_document_recheck_pictures(document);
  g_autofree char *huge = g_malloc0((MS_MAX_PICTURE_MEGABYTES << 20) + 1);
  g_assert_true(g_file_set_contents_full(path, huge, (MS_MAX_PICTURE_MEGABYTES << 20) + 1,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  ms_document_recheck_pictures(document);
  ms_assert_problems(document, "missing-picture breeds:1:image");
}

static bool save_as(MsOpenProject *opened, const char *name) {
  GAsyncResult *result = NULL;
  ms_test_start_saving(opened, ms_test_path(name), &result);
  return ms_test_finish_saving(opened, &result, NULL);
}

static void assert_saved_images(MsOpenProject *opened, const char *name, const char *images) {
  g_assert_true(save_as(opened, name));
  g_assert_false(ms_open_project_is_unsaved(opened));
  ms_assert_texts(ms_open_project_document(opened), "breeds", "image", images);
  g_autoptr(MsDocument) saved = ms_test_load(name, NULL);
  ms_assert_texts(saved, "breeds", "image", images);
}

static void test_saving_elsewhere(void) {
  ms_test_write("a/art/orc.png", "x");
  ms_test_write("a/art/bat.png", "x");
  ms_test_write("b/art/bat.png", "x");
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|image\norc|5|\nbat|5|art/bat.png\nelf|5|gone.png\nrat|5|rat", NULL);
  ms_test_type(document, "breeds", "orc", "image", ms_test_path("a/art/orc.png"));
  g_autoptr(MsOpenProject) opened = ms_open_project_new(document, "Untitled", true);
  assert_saved_images(opened, "a/game", "art/orc.png|art/bat.png|gone.png|rat");

  g_assert_false(save_as(opened, "a/art/orc.png/game"));
  ms_assert_problems(document, "missing-picture breeds:3:image");

  assert_saved_images(opened, "b/game", "../a/art/orc.png|art/bat.png|gone.png|rat");
  ms_assert_problems(document, "missing-picture breeds:3:image");
}

static void test_users_own_column(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|image:text\norc|5|spr_7", NULL);
  ms_assert_problems(document, "");
  g_assert_null(ms_table_picture_column(ms_document_table(document, MS_TABLE_BREEDS)));
}

int main(int argc, char **argv) {
  ms_test_init_files(&argc, &argv);
  g_test_add_func("/pictures/creatures", test_creatures);
  g_test_add_func("/pictures/common-words", test_common_words);
  g_test_add_func("/pictures/compound-names", test_compound_names);
  g_test_add_func("/pictures/children", test_children_look_like_their_parents);
  g_test_add_func("/pictures/files", test_files);
  g_test_add_func("/pictures/users-own-column", test_users_own_column);
  g_test_add_func("/pictures/saving-elsewhere", test_saving_elsewhere);
  return g_test_run();
}
