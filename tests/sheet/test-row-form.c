#include "model/schema-groups.h"
#include "sheet/row-form.h"
#include "support/sheets.h"

static MsDocument *new_marsh(void) {
  return ms_test_document(
      "breeds",
      "name|parent|level|hp|damage|skills|lore:text\nslime||2|=level*10|3|spit; bite|\n"
      "ooze|slime|5||4||wet\nbat||1|many|3||\nwolf||1|9|3||",
      "skills", "name|kind|damage|radius\nspit|area|7|2\nbite|||", "items", "name\ngel\ncore",
      "drops", "breed|item|chance\nslime|gel|30\nooze|core|", "encounters", "name\nmarsh", "slots",
      "encounter|breed|weight\nmarsh|slime|100", "curve", "name|cost:int\nfirst|5", NULL);
}

static MsView *new_view(MsDocument *document, const char *table, guint first, guint last) {
  MsView *view = ms_view_new(ms_document_find_table(document, table));
  ms_view_select(view, (MsSpot){first, 0}, (MsSpot){last, 0});
  return view;
}

static const MsFormLine *find(const MsRowForm *form, const char *column) {
  return ms_row_form_line(
      form, ms_row_form_find(form, ms_table_find_column(ms_view_table(form->view), column)));
}

/* The lines from one heading on, or all for NULL. */
static char *dup_lines(const MsRowForm *form, const char *heading) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < form->lines->len; i++) {
    const MsFormLine *line = ms_row_form_line(form, i);
    if (heading && text->len == 0 && !g_str_equal(line->title, heading))
      continue;
    g_string_append_printf(text, line->kind == MS_FORM_HEADING ? "[%s] " : "%s ", line->title);
    if (line->kind == MS_FORM_LINK && *line->detail)
      g_string_append_printf(text, "(%s) ", line->detail);
  }
  return g_strchomp(g_string_free(text, FALSE));
}

static void test_a_missed_target_is_a_warning_under_the_name(void) {
  g_autoptr(MsDocument) document = new_marsh();
  MsFinding finding = {ms_test_column(document, "breeds", "target_seconds"), 0, "Too quick."};
  ms_document_set_findings(document, &finding, 1);
  g_autoptr(MsView) view = new_view(document, "breeds", 0, 0);
  g_autoptr(MsRowForm) form = ms_row_form_new(view, 1);
  g_assert_cmpstr(find(form, "name")->trouble, ==, "Too quick.");
  g_assert_true(find(form, "name")->is_warning);
}

static void test_groups_name_columns(void) {
  g_autoptr(MsDocument) document = ms_document_new();
  for (guint i = 0; ms_schema_group(i); i++) {
    const MsColumnGroup *group = ms_schema_group(i);
    for (const char *const *name = group->columns; name && *name; name++) {
      guint count = 0;
      for (guint kind = 0; kind < MS_TABLE_USER; kind++) {
        const MsColumn *column = ms_table_builtin_column(ms_document_table(document, kind), *name);
        count += column && ms_column_group(column) == i;
      }
      if (count == 0)
        g_test_fail_printf("%s holds no column %s", group->title, *name);
    }
  }
}

static void test_sources(void) {
  g_autoptr(MsDocument) document = new_marsh();
  g_autoptr(MsView) view = new_view(document, "breeds", 1, 1);
  g_autoptr(MsRowForm) form = ms_row_form_new(view, 4);
  const MsFormLine *hp = find(form, "hp"), *damage = find(form, "damage");

  g_assert_cmpstr(hp->formula, ==, "=level*10");
  g_assert_cmpstr(hp->detail, ==, "from slime");
  g_assert_cmpuint(hp->target.row, ==, ms_test_row(document, "breeds", "slime"));
  g_assert_false(hp->can_reset);
  ms_assert_dup(ms_row_form_dup_words(form, hp, form->rows[0], ", "),
                "hp, 50, =level*10, inherited from slime");
  g_assert_cmpstr(damage->detail, ==, "overrides 3 from slime");
  g_assert_true(damage->can_reset);
  g_assert_cmpstr(find(form, "speed")->detail, ==, "default");
  g_assert_null(find(form, "lore")->detail);
  g_assert_false(find(form, "parent")->can_reset);

  ms_view_move_to(view, (MsSpot){2, 0});
  g_autoptr(MsRowForm) faulty = ms_row_form_new(view, 4);
  g_assert_nonnull(strstr(find(faulty, "hp")->trouble, "many"));
}

static void test_unused_columns(void) {
  g_autoptr(MsDocument) document = new_marsh();
  g_autoptr(MsView) view = new_view(document, "skills", 1, 1);
  g_autoptr(MsRowForm) direct = ms_row_form_new(view, 4);
  g_assert_null(find(direct, "radius"));
  g_assert_nonnull(find(direct, "range"));

  ms_view_select_whole_columns(view);
  g_autoptr(MsRowForm) both = ms_row_form_new(view, 4);
  g_assert_nonnull(find(both, "radius"));

  g_autoptr(MsView) game = new_view(document, "game", 0, 0);
  g_autoptr(MsRowForm) in_seconds = ms_row_form_new(game, 4);
  g_assert_null(find(in_seconds, "initiative"));
  ms_test_type(document, "game", "#1", "timing", "turns");
  g_autoptr(MsRowForm) in_turns = ms_row_form_new(game, 4);
  g_assert_nonnull(find(in_turns, "initiative"));
  g_autoptr(MsRowForm) skills = ms_row_form_new(view, 4);
  g_assert_null(find(skills, "range"));
}

static void test_users_table(void) {
  g_autoptr(MsDocument) document = new_marsh();
  g_autoptr(MsView) view = new_view(document, "curve", 0, 0);
  g_autoptr(MsRowForm) form = ms_row_form_new(view, 4);
  ms_assert_dup(dup_lines(form, NULL), "name parent abstract [Your Columns] cost [Notes] notes");

  ms_view_move_to(view, (MsSpot){1, 0});
  g_autoptr(MsRowForm) blank = ms_row_form_new(view, 4);
  g_assert_cmpuint(blank->lines->len, ==, 0);
}

static void test_links(void) {
  g_autoptr(MsDocument) document = new_marsh();
  g_autoptr(MsView) view = new_view(document, "breeds", 1, 1);
  g_autoptr(MsRowForm) ooze = ms_row_form_new(view, 4);
  ms_assert_dup(dup_lines(ooze, "Skills"), "[Skills] spit (kind area · damage 7 · radius 2) bite "
                                           "[Drops] gel (chance 30% · from slime) core");

  ms_view_move_to(view, (MsSpot){0, 0});
  g_autoptr(MsRowForm) slime = ms_row_form_new(view, 4);
  g_autoptr(MsDocument) copy = ms_document_copy(document);
  g_autofree MsAppearances *found =
      ms_row_dup_appearances(ms_document_table(copy, MS_TABLE_BREEDS), slime->rows[0]);
  ms_row_form_add_appearances(slime, found);
  ms_assert_dup(dup_lines(slime, "Where It Appears"),
                "[Where It Appears] marsh, row 1 (Slots · breed) ooze (Breeds · parent)");
  g_assert_true(ms_row_form_line(slime, slime->lines->len - 1)->target.column ==
                ms_test_column(document, "breeds", "parent"));
}

static bool type(const MsRange *range, const char *text) {
  MsEdit *edit = ms_edit_begin(ms_table_document(range->table), "Typing");
  ms_edit_type_field(edit, range, text);
  return ms_edit_commit(edit, NULL);
}

static void test_several_rows(void) {
  g_autoptr(MsDocument) document = new_marsh();
  g_autoptr(MsView) view = new_view(document, "breeds", 1, 3);
  g_autoptr(MsRowForm) form = ms_row_form_new(view, 2);
  g_assert_cmpuint(form->n_rows, ==, 2);
  g_assert_cmpuint(form->n_selected, ==, 3);
  g_assert_true(find(form, "level")->differs);
  g_assert_false(find(form, "speed")->differs);

  g_autoptr(MsRange) all = ms_row_form_dup_range(form, find(form, "damage")->column, MS_NO_ROW);
  g_autoptr(MsRange) names = ms_row_form_dup_range(form, find(form, "name")->column, MS_NO_ROW);
  ms_view_move_to(view, (MsSpot){0, 0});
  g_assert_true(type(all, "8"));
  ms_assert_texts(document, "breeds", "damage", "3|8|8|8");
  ms_document_undo(document);
  ms_assert_texts(document, "breeds", "damage", "3|4|3|3");
  g_assert_false(type(names, "twin"));

  MsEdit *edit = ms_edit_begin(document, "Delete");
  ms_edit_delete_rows(edit, all->table, &form->rows[1], 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  g_assert_true(type(all, "6"));
  ms_assert_texts(document, "breeds", "damage", "3|6|6");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/form/missed-target", test_a_missed_target_is_a_warning_under_the_name);
  g_test_add_func("/form/groups", test_groups_name_columns);
  g_test_add_func("/form/sources", test_sources);
  g_test_add_func("/form/unused-columns", test_unused_columns);
  g_test_add_func("/form/users-table", test_users_table);
  g_test_add_func("/form/links", test_links);
  g_test_add_func("/form/several-rows", test_several_rows);
  return g_test_run();
}
