#include "support/sheets.h"
#include "watch/followed-row.h"
#include "watch/subject.h"

static MsDocument *game(void) {
  return ms_test_document(
      "breeds",
      "name|parent|abstract|hp|passives|behaviour\n"
      "base||true|10||\n"
      "rat|base||||\n"
      "bog|base|||mire|\n"
      "post|base||||dummy\n"
      "idea||true|||",
      "passives", "name|kind|radius|percent\nmire|slow_aura|3|20\nspare|slow_aura|3|20", "players",
      "name|hp\nhero|50\nsquire|20", "arenas", "name|view\ncliff|side", "walls",
      "arena|x|height\ncliff|3|2", "encounters", "name|pick|arena\nfield|all|\nledge|all|cliff",
      "slots", "encounter|breed\nfield|rat\nledge|bog\nnowhere|bog", "skills",
      "name|kind|radius\nboom|area|2", "patterns", "name\nstomp", "steps",
      "pattern|skill\nstomp|boom", NULL);
}

static MsSubject choose(MsDocument *document, const char *table, const char *row,
                        const MsSubject *last) {
  return ms_subject_choose(ms_document_find_table(document, table),
                           row ? ms_test_row(document, table, row) : MS_NO_ROW, NULL, last);
}

static void test_cursor(void) {
  static const struct {
    const char *table, *row, *title;
    MsMatchupKind kind;
  } cases[] = {
      {"breeds", "bog", "bog", MS_MATCHUP_BREEDS},
      {"breeds", "base", "rat", MS_MATCHUP_BREEDS},
      {"breeds", "idea", "idea", MS_MATCHUP_BREEDS},
      {"encounters", "field", "field", MS_MATCHUP_ENCOUNTER},
      {"slots", "#2", "ledge", MS_MATCHUP_ENCOUNTER},
      {"patterns", "stomp", "stomp", MS_MATCHUP_PATTERN},
      {"steps", "#1", "stomp", MS_MATCHUP_PATTERN},
      {"skills", "boom", "boom", MS_MATCHUP_SKILL},
      {"passives", "mire", "bog", MS_MATCHUP_BREEDS},
      {"behaviours", "dummy", "post", MS_MATCHUP_BREEDS},
      {"walls", "#1", "ledge", MS_MATCHUP_ENCOUNTER},
      /* These suggest nothing, so the last fight goes on. */
      {"breeds", NULL, "field", MS_MATCHUP_ENCOUNTER},
      {"slots", "#3", "field", MS_MATCHUP_ENCOUNTER},
      {"passives", "spare", "field", MS_MATCHUP_ENCOUNTER},
      {"rules", "damage", "field", MS_MATCHUP_ENCOUNTER},
  };
  g_autoptr(MsDocument) document = game();
  MsSubject last = choose(document, "encounters", "field", &MS_NO_SUBJECT);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    MsSubject subject = choose(document, cases[i].table, cases[i].row, &last);
    ms_assert_dup(ms_subject_dup_title(&subject, document), cases[i].title);
    g_assert_cmpint(subject.kind, ==, cases[i].kind);
  }
}

static void test_stand_in_is_named(void) {
  g_autoptr(MsDocument) document = game();
  MsSubject subject = choose(document, "breeds", "base", &MS_NO_SUBJECT);
  ms_assert_dup(ms_subject_dup_remark(&subject, document),
                "“base” is abstract, so a descendant stands in.");
  subject = choose(document, "breeds", "rat", &subject);
  ms_assert_dup(ms_subject_dup_remark(&subject, document), NULL);
}

static void test_player(void) {
  g_autoptr(MsDocument) document = game();
  MsSubject last = choose(document, "breeds", "bog", &MS_NO_SUBJECT);
  MsSubject subject = choose(document, "players", "squire", &last);
  g_assert_true(ms_subject_same(&subject, &last));
  g_assert_cmpuint(subject.player, ==, ms_test_row(document, "players", "squire"));
  g_assert_cmpuint(choose(document, "rules", "damage", &subject).player, ==, MS_NO_ROW);
}

static MsSubject choose_all(MsTable *breeds) {
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  g_array_append_vals(rows, ms_table_rows(breeds), ms_table_n_rows(breeds));
  return ms_subject_choose(breeds, ms_table_row(breeds, 0), rows, &MS_NO_SUBJECT);
}

static void test_selection(void) {
  g_autoptr(MsDocument) document = game();
  MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);
  MsSubject subject = choose_all(breeds);
  ms_assert_dup(ms_subject_dup_title(&subject, document), "rat and 2 more");

  MsEdit *edit = ms_edit_begin(document, "Insert");
  ms_edit_insert_rows(edit, breeds, 5, 297);
  g_assert_true(ms_edit_commit(edit, NULL));
  subject = choose_all(breeds);
  ms_assert_dup(ms_subject_dup_remark(&subject, document),
                "The first 200 of the 300 selected breeds fight.");
}

static void test_deleted(void) {
  g_autoptr(MsDocument) document = game();
  MsSubject last = choose(document, "breeds", "bog", &MS_NO_SUBJECT);
  MsEdit *edit = ms_edit_begin(document, "Delete");
  ms_edit_delete_rows(edit, ms_document_table(document, MS_TABLE_BREEDS), last.rows, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  MsSubject subject = choose(document, "breeds", NULL, &last);
  ms_assert_dup(ms_subject_dup_title(&subject, document), "rat");

  g_autoptr(MsDocument) empty = ms_document_new();
  g_assert_cmpuint(choose(empty, "breeds", NULL, &MS_NO_SUBJECT).n_rows, ==, 0);
}

static void test_attention(void) {
  static const struct {
    const char *typed_in; /* the row whose hp is changed before the move */
    guint line;
    const char *attended;
  } moves[] = {
      {NULL, 1, "rat"}, {"rat", 2, "rat"},  {NULL, 2, "rat"},  {"bog", 3, "bog"},
      {NULL, 2, "bog"}, {"bog", 0, "base"}, {"rat", 1, "rat"}, {"rat", 1, "rat"},
  };
  g_autoptr(MsDocument) document = game();
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  guint hp =
      ms_view_field_index(view, ms_view_find_field(view, ms_test_column(document, "breeds", "hp")));
  MsFollowedRow attention = {0};
  for (guint i = 0; i < G_N_ELEMENTS(moves); i++) {
    g_autofree char *text = g_strdup_printf("%u", 20 + i);
    if (moves[i].typed_in)
      ms_test_type(document, "breeds", moves[i].typed_in, "hp", text);
    ms_view_move_to(view, (MsSpot){moves[i].line, hp});
    g_assert_cmpstr(ms_row_name(ms_view_table(view), ms_followed_row_update(&attention, view)), ==,
                    moves[i].attended);
  }
  ms_test_type(document, "breeds", "rat", "hp", "7");
  ms_view_move_to(view, (MsSpot){2, hp});
  ms_followed_row_update(&attention, view);
  ms_test_type(document, "breeds", "bog", "damage", "7");
  g_assert_cmpuint(ms_followed_row_update(&attention, view), ==,
                   ms_test_row(document, "breeds", "bog"));
}

static void test_attention_after_undo_and_redo(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\na|1\nb|2", NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  guint hp =
      ms_view_field_index(view, ms_view_find_field(view, ms_test_column(document, "breeds", "hp")));
  MsFollowedRow attention = {0};
  ms_test_type(document, "breeds", "b", "hp", "7");
  MsPlace (*const steps[])(MsDocument *) = {ms_document_undo, ms_document_redo};
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
    ms_view_move_to(view, (MsSpot){1, hp});
    ms_followed_row_update(&attention, view);
    steps[i](document);
    ms_view_move_to(view, (MsSpot){0, hp});
    g_assert_cmpuint(ms_followed_row_update(&attention, view), ==,
                     ms_test_row(document, "breeds", "a"));
  }
}

static void test_attention_on_a_new_row(void) {
  g_autoptr(MsDocument) document = game();
  MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);
  g_autoptr(MsView) view = ms_view_new(breeds);
  MsFollowedRow attention = {0};
  ms_view_move_to(view, (MsSpot){ms_view_n_lines(view), 0});
  ms_followed_row_update(&attention, view);
  MsEdit *edit = ms_edit_begin(document, "Add");
  ms_edit_set(edit, ms_test_column(document, "breeds", "name"),
              ms_edit_insert_rows(edit, breeds, ms_table_n_rows(breeds), 1), "newt");
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_view_move_to(view, (MsSpot){ms_view_n_lines(view), 0});
  g_assert_cmpstr(ms_row_name(breeds, ms_followed_row_update(&attention, view)), ==, "newt");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/subject/cursor", test_cursor);
  g_test_add_func("/subject/stand-in-is-named", test_stand_in_is_named);
  g_test_add_func("/subject/player", test_player);
  g_test_add_func("/subject/selection", test_selection);
  g_test_add_func("/subject/deleted", test_deleted);
  g_test_add_func("/subject/attention", test_attention);
  g_test_add_func("/subject/attention-on-a-new-row", test_attention_on_a_new_row);
  g_test_add_func("/subject/attention-after-undo", test_attention_after_undo_and_redo);
  return g_test_run();
}
