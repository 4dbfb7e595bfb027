/* Presets follow the tables and columns that they name. */
#include "model/presets.h"
#include "exchange/export/first-preset.h"
#include "model/problem.h"
#include "model/rename.h"
#include "sheet/delete-impact.h"

typedef struct {
  MsDocument *document;
  MsTable *loot;
  MsColumn *gold, *weight;
  MsRow file;
} Fixture;

static void set_up(Fixture *self, gconstpointer unused) {
  self->document = ms_document_new();
  MsEdit *edit = ms_edit_begin(self->document, "");
  self->loot = ms_edit_add_table(edit, "loot");
  self->gold = ms_edit_add_column(edit, self->loot, &(MsColumnSpec){"gold", MS_TYPE_INT});
  self->weight = ms_edit_add_column(edit, self->loot, &(MsColumnSpec){"weight", MS_TYPE_INT});
  self->file = ms_edit_add_preset_file(
      edit, "client", "Loot", self->loot,
      "gold;  G = [gold]; weight; Twice=2*lookup(\"loot\", name, \"gold\"); Word=\"gold; x\"");
  ms_edit_set(edit,
              ms_table_builtin_column(ms_document_table(self->document, MS_TABLE_EXPORTS), "where"),
              self->file, "=gold > 1");
  g_assert_true(ms_edit_commit(edit, NULL));
}

static void tear_down(Fixture *self, gconstpointer unused) {
  g_assert_cmpuint(ms_document_problems(self->document).n_errors, ==, 0);
  g_object_unref(self->document);
}

static void test_renaming(Fixture *self, gconstpointer unused) {
  MsEdit *edit = ms_edit_begin(self->document, "");
  ms_edit_rename_column(edit, self->gold, "a=b; c");
  ms_edit_rename_table(edit, self->loot, "prizes");
  g_assert_true(ms_edit_commit(edit, NULL));
  g_assert_cmpstr(ms_preset_cell(self->document, self->file, "table"), ==, "prizes");
  g_assert_cmpstr(ms_preset_cell(self->document, self->file, "where"), ==, "=[a=b; c] > 1");
  g_assert_cmpstr(ms_preset_cell(self->document, self->file, "columns"), ==,
                  "[a=b; c];  G = [a=b; c]; weight; Twice=2*lookup(\"prizes\", name, \"a=b; c\"); "
                  "Word=\"gold; x\"");
}

static void delete_place(const Fixture *self, MsColumn *column) {
  MsEdit *edit = ms_edit_begin(self->document, "");
  ms_edit_delete_place(edit, (MsPlace){self->loot, column, MS_NO_ROW});
  g_assert_true(ms_edit_commit(edit, NULL));
}

static void test_deleting(Fixture *self, gconstpointer unused) {
  delete_place(self, self->weight);
  g_assert_cmpstr(ms_preset_cell(self->document, self->file, "columns"), ==,
                  "gold; G=[gold]; Twice=2*lookup(\"loot\", name, \"gold\"); Word=\"gold; x\"");
  delete_place(self, self->gold);
  g_assert_cmpuint(ms_document_problems(self->document).n_errors, >, 0);
  delete_place(self, NULL);
  g_assert_cmpuint(ms_table_n_rows(ms_document_table(self->document, MS_TABLE_EXPORTS)), ==, 0);
}

static void test_what_is_used(Fixture *self, gconstpointer unused) {
  MsTable *breeds = ms_document_table(self->document, MS_TABLE_BREEDS);
  MsEdit *edit = ms_edit_begin(self->document, "");
  MsRow row = ms_edit_insert_rows(edit, breeds, 0, 1);
  ms_edit_set(edit, ms_table_find_column(breeds, "name"), row, "rat");
  ms_edit_set(edit, ms_table_find_column(breeds, "hp"), row, "5");
  ms_edit_set(edit, ms_table_find_column(breeds, "notes"), row, "ours");
  ms_edit_add_used_preset(edit, "game");
  g_assert_true(ms_edit_commit(edit, NULL));
  g_autoptr(GArray) files = ms_preset_dup_files(self->document, "game");
  g_assert_cmpuint(files->len, ==, 2);
  g_assert_cmpstr(ms_preset_cell(self->document, g_array_index(files, MsRow, 0), "columns"), ==,
                  "name; hp");
  g_assert_cmpstr(ms_preset_cell(self->document, g_array_index(files, MsRow, 1), "name"), ==,
                  "players");
}

static void test_taking_a_draft(Fixture *self, gconstpointer unused) {
  MsEdit *edit = ms_edit_begin(self->document, "");
  MsRow kept = ms_edit_add_preset_file(edit, "game", "Gold", self->loot, "gold");
  g_assert_true(ms_edit_commit(edit, NULL));

  g_autoptr(MsDocument) draft = ms_document_copy(self->document);
  MsTable *drafted = ms_document_table(draft, MS_TABLE_EXPORTS);
  g_autofree char *name = ms_preset_dup_free_name(draft);
  edit = ms_edit_begin(draft, "");
  ms_edit_delete_rows(edit, drafted, &self->file, 1);
  ms_edit_set(edit, ms_table_builtin_column(drafted, "where"), kept, "=gold > 5");
  ms_edit_add_preset_file(edit, name, "Weights", ms_document_find_table(draft, "loot"), "weight");
  g_assert_true(ms_edit_commit(edit, NULL));

  edit = ms_edit_begin(self->document, "");
  ms_edit_take_presets(edit, draft);
  g_assert_true(ms_edit_commit(edit, NULL));
  g_auto(GStrv) presets = ms_document_dup_presets(self->document);
  g_assert_cmpstrv(presets, ((const char *[]){"game", "game 2", NULL}));
  g_assert_cmpstr(ms_preset_cell(self->document, kept, "where"), ==, "=gold > 5");
  MsRow added = ms_table_row(ms_document_table(self->document, MS_TABLE_EXPORTS), 1);
  g_assert_cmpstr(ms_preset_cell(self->document, added, "name"), ==, "Weights");
  g_assert_cmpstr(ms_preset_cell(self->document, added, "columns"), ==, "weight");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/presets/renaming", Fixture, NULL, set_up, test_renaming, tear_down);
  g_test_add("/presets/deleting", Fixture, NULL, set_up, test_deleting, tear_down);
  g_test_add("/presets/what-is-used", Fixture, NULL, set_up, test_what_is_used, tear_down);
  g_test_add("/presets/taking-a-draft", Fixture, NULL, set_up, test_taking_a_draft, tear_down);
  return g_test_run();
}
