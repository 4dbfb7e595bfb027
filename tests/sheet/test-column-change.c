#include "sheet/column-change.h"
#include "support/sheets.h"

static MsDocument *new_document(void) {
  return ms_test_document("breeds", "name|hp|size:number\na|=size*10|2\nb|5|2.5\nc|5|40", NULL);
}

static void test_change(void) {
  g_autoptr(MsDocument) document = new_document();
  MsColumn *column = ms_test_column(document, "breeds", "size");
  MsColumnSpec spec = {"bulk", MS_TYPE_INT, .max = "10"};
  guint64 revision = ms_document_revision(document);
  guint n_problems = 0;
  g_assert_true(ms_column_try_define(ms_column_table(column), column, &spec, &n_problems, NULL));
  g_assert_cmpuint(n_problems, ==, 2);
  g_assert_cmpuint(ms_document_revision(document), ==, revision);

  MsEdit *edit = ms_edit_begin(document, "Edit Column");
  g_assert_true(ms_edit_define_column(edit, ms_column_table(column), column, &spec) == column);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "breeds", "bulk", "2|2.5|40");
  ms_assert_texts(document, "breeds", "hp", "=bulk*10|5|5");
  ms_assert_problems(document, "bad-value breeds:2:bulk, out-of-range breeds:3:bulk");
  ms_document_undo(document);
  ms_assert_values(document, "breeds", "size", "2|2.5|40");
}

static void test_refusals(void) {
  g_autoptr(MsDocument) document = new_document();
  const MsColumnSpec refused[] = {
      {"HP", MS_TYPE_INT},
      {" ", MS_TYPE_INT},
      {"iv", MS_TYPE_INT, "many"},
      {"iv", MS_TYPE_INT, "=levle"},
      {"iv", MS_TYPE_INT, .min = "low"},
      {"iv", MS_TYPE_INT, .min = "9", .max = "1"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_test_message("case %u", i);
    g_autoptr(GError) error = NULL;
    guint n_problems = 0;
    g_assert_false(ms_column_try_define(ms_document_find_table(document, "breeds"), NULL,
                                        &refused[i], &n_problems, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_INVALID);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/column-change/rename-retype-and-bound", test_change);
  g_test_add_func("/column-change/refusals", test_refusals);
  return g_test_run();
}
