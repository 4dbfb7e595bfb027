/* Effects as a sheet under the row that lists them, and in words. */
#include "sheet/cell-look.h"
#include "sheet/clipboard-cells.h"
#include "sheet/effect-sentence.h"
#include "sheet/listed-rows.h"
#include "sheet/rows.h"
#include "support/sheets.h"

static MsDocument *new_game(void) {
  return ms_test_document("skills", "name|parent|effects\nzap||c; a; b\nbig zap|zap\nbite||b",
                          "effects", "name|do|amount\na|heal|1\nb|heal|2\nc|heal|3\nd|heal|4",
                          NULL);
}

static MsView *new_view(MsDocument *document, const char *skill) {
  MsView *view = ms_view_new(ms_document_table(document, MS_TABLE_EFFECTS));
  ms_view_confine(view, ms_test_column(document, "skills", "effects"),
                  ms_test_row(document, "skills", skill));
  return view;
}

static char *dup_lines(MsView *view) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < ms_view_n_lines(view); i++)
    g_string_append_printf(text, "%s%s", i ? "|" : "",
                           ms_row_name(ms_view_table(view), ms_view_row(view, i)));
  return g_string_free(text, FALSE);
}

#define assert_lines(view, expected) ms_assert_dup(dup_lines(view), expected)

/* Runs `call`, which may use `edit`, as one step. */
#define STEP(call)                                                                                 \
  G_STMT_START {                                                                                   \
    MsEdit *edit = ms_edit_begin(document, "Step");                                                \
    (void)(call);                                                                                  \
    g_assert_true(ms_edit_commit(edit, NULL));                                                     \
  }                                                                                                \
  G_STMT_END

static void test_lines_follow_the_list(void) {
  g_autoptr(MsDocument) document = new_game();
  g_autoptr(MsView) view = new_view(document, "big zap");
  assert_lines(view, "c|a|b");
  ms_test_type(document, "skills", "zap", "effects", "b; misspelt; a; B");
  assert_lines(view, "b|a");
  ms_test_type(document, "effects", "a", "name", "z");
  assert_lines(view, "b|z");
  STEP(ms_edit_delete_rows(edit, ms_view_owner_table(view), &(MsRow){ms_view_owner(view)}, 1));
  assert_lines(view, "");
}

static void test_new_effects_name_themselves(void) {
  g_autoptr(MsDocument) document = new_game();
  g_autoptr(MsView) view = new_view(document, "bite");
  MsColumn *names = ms_test_column(document, "effects", "name");
  STEP(ms_edit_type_new_line(edit, view, ms_test_column(document, "effects", "do"), "cancel"));
  STEP(ms_edit_type_new_line(edit, view, names, "D"));
  STEP(ms_edit_type_new_line(edit, view, names, "mine"));
  STEP(ms_edit_append_lines(edit, view, 2));
  assert_lines(view, "b|bite effect|d|mine|bite effect 2|bite effect 3");
  ms_assert_texts(document, "effects", "do", "heal|heal|heal|heal|cancel|||");
  for (int i = 0; i < 4; i++)
    ms_document_undo(document);
  ms_assert_texts(document, "effects", "name", "a|b|c|d");
  ms_assert_texts(document, "skills", "effects", "c; a; b||b");

  ms_view_move_to(view, (MsSpot){0, 0});
  STEP(ms_range_free(ms_edit_insert_lines(edit, view, false)));
  STEP(ms_range_free(ms_edit_duplicate_lines(edit, view)));
  assert_lines(view, "bite effect|b|b 2");
}

static void test_an_inherited_list_stays_inherited(void) {
  g_autoptr(MsDocument) document = new_game();
  g_autoptr(MsView) view = new_view(document, "big zap");
  STEP(ms_edit_append_lines(edit, view, 1));
  STEP(ms_edit_unlist_rows(edit, ms_view_list(view), &(MsRow){ms_view_row(view, 0)}, 1));
  ms_assert_texts(document, "skills", "effects",
                  "c; a; b|=inherited + \"big zap effect\" - \"c\"|b");
  ms_view_move_to(view, (MsSpot){2, 0});
  STEP(ms_edit_shift_selected_rows(edit, view, false));
  assert_lines(view, "a|big zap effect|b");
  g_assert_cmpuint(ms_view_cursor(view).line, ==, 1);
  STEP(ms_edit_shift_selected_rows(edit, view, true));
  assert_lines(view, "a|b|big zap effect");
}

static void test_removing_spares_shared_effects(void) {
  g_autoptr(MsDocument) document = new_game();
  g_autoptr(MsView) view = new_view(document, "zap");
  ms_assert_dup(ms_list_dup_sharers(ms_view_list(view), ms_view_row(view, 2)), "bite");
  ms_assert_dup(ms_list_dup_sharers(ms_view_list(view), ms_view_row(view, 0)), NULL);
  ms_view_select(view, (MsSpot){1, 0}, (MsSpot){2, 0});
  ms_view_select_whole_rows(view);
  STEP(ms_edit_cut_selection(edit, view));
  ms_assert_texts(document, "skills", "effects", "c||b");
  ms_assert_texts(document, "effects", "name", "b|c|d");
  ms_assert_problems(document, "");
}

static void paste_into(MsDocument *document, MsView *view, const MsClip *clip) {
  ms_view_move_to(view, (MsSpot){ms_view_n_lines(view), 0});
  STEP(ms_range_free(ms_edit_paste(edit, view, clip, MS_PASTE_CELLS)));
}

static void test_pasting_whole_effects(void) {
  g_autoptr(MsDocument) document = new_game();
  g_autoptr(MsView) from = new_view(document, "zap"), to = new_view(document, "bite");
  ms_view_select(from, (MsSpot){0, 0}, (MsSpot){1, 0});
  ms_view_select_whole_rows(from);
  g_autoptr(MsClip) clip = ms_clip_new_selected(from);
  paste_into(document, to, clip);
  assert_lines(to, "b|c 2|a 2");
  STEP(ms_edit_cut_selection(edit, from));
  paste_into(document, to, clip);
  assert_lines(to, "b|c 2|a 2|c|a");
  ms_assert_texts(document, "effects", "amount", "2|4|3|1|3|1");
  ms_assert_problems(document, "");
}

static const struct {
  const char *cells, *sentence, *in_turns;
} SENTENCES[] = {
    {"", ""},
    {"||30|||apply|||poison", "On hit, 30%: apply poison to the target for 3 s",
     "On hit, 30%: apply poison to the target for 3 rounds"},
    {"start|||||apply|25||ward", "At the start: apply 25 stacks of ward to itself"},
    {"|||self||heal|=dealt*owner.percent/100", "On hit: heal itself by (dealt*40/100)"},
    {"death|||enemies|3|damage|30|||dark", "On death: deal 30 dark damage to each enemy within 3",
     "On death: deal 30 dark damage to each enemy"},
    {"tick|||||change|-2|mana_now", "Every 2 s: lose 2 mana", "Every round: lose 2 mana"},
    {"kill|||self||change|=-2+time|hp_now", "On a kill: gain (-2+time) hp"},
    {"|||||modify|=value*2|speed", "Always: its speed becomes value*2"},
    {"before_hit|=time > 5|=self.level||| adjust|=value*2",
     "Before hitting, if time > 5, self.level%: the hit becomes value*2"},
    {"|||self||push|-4", "On hit: move 4 toward the target"},
    {"hurt|||||remove", "When hurt: remove ? from the target"},
};

static void test_sentences(void) {
  for (guint i = 0; i < G_N_ELEMENTS(SENTENCES); i++) {
    g_autofree char *sheet =
        g_strconcat("name|on|when|chance|to|radius|do|amount|stat|status|element\ne|",
                    SENTENCES[i].cells, NULL);
    g_autoptr(MsDocument) document =
        ms_test_document("effects", sheet, "statuses", "name|duration\npoison|3\nward", "passives",
                         "name|percent|interval|effects\np|40|2|e", NULL);
    g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_EFFECTS));
    ms_view_confine(view, ms_test_column(document, "passives", "effects"), 0);
    const MsField *words = ms_view_field(view, ms_view_n_fields(view) - 1);
    g_autoptr(GString) text = g_string_new(NULL);
    ms_view_get_text(view, words, ms_view_row(view, 0), text);
    g_assert_cmpstr(text->str, ==, SENTENCES[i].sentence);
    ms_test_type(document, "game", "#1", "timing", "turns");
    ms_view_get_text(view, words, ms_view_row(view, 0), text);
    g_assert_cmpstr(text->str, ==,
                    SENTENCES[i].in_turns ? SENTENCES[i].in_turns : SENTENCES[i].sentence);
  }
}

static bool shows(MsView *view, const char *column) {
  const MsField *field =
      ms_view_find_field(view, ms_table_find_column(ms_view_table(view), column));
  return ms_view_field_index(view, field) != MS_NOT_SHOWN;
}

static void test_columns_follow_the_timing(void) {
  g_autoptr(MsDocument) document = ms_test_document("statuses", "name|interval\nburn|1", NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_STATUSES));
  const MsField *duration =
      ms_view_find_field(view, ms_test_column(document, "statuses", "duration"));
  g_assert_true(shows(view, "interval") && !shows(view, "counts"));
  g_autoptr(GKeyFile) layout = g_key_file_new();
  ms_view_save_layout(view, layout);

  ms_test_type(document, "game", "#1", "timing", "rounds");
  g_assert_true(!shows(view, "interval") && shows(view, "counts"));
  ms_view_load_layout(view, layout);
  ms_view_reset_fields(view);
  g_assert_true(!shows(view, "interval") && shows(view, "counts"));
  g_autofree char *tooltip = ms_view_dup_field_tooltip(view, duration);
  g_assert_true(g_str_has_prefix(tooltip, "duration (rounds)"));
  ms_view_uncover(view, MS_NO_ROW, ms_test_column(document, "statuses", "interval"));
  g_assert_true(shows(view, "interval"));

  ms_document_undo(document);
  g_assert_true(shows(view, "interval") && !shows(view, "counts"));
}

static void test_the_time_target_says_rounds(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nbat|1", NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  const MsField *target =
      ms_view_find_field(view, ms_test_column(document, "breeds", "target_seconds"));
  g_assert_cmpstr(ms_view_field_title(view, target), ==, "target_seconds");
  ms_test_type(document, "game", "#1", "timing", "rounds");
  g_assert_cmpstr(ms_view_field_title(view, target), ==, "target_seconds (rounds)");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/effects/lines-follow-the-list", test_lines_follow_the_list);
  g_test_add_func("/effects/name-themselves", test_new_effects_name_themselves);
  g_test_add_func("/effects/inherited-list", test_an_inherited_list_stays_inherited);
  g_test_add_func("/effects/removing", test_removing_spares_shared_effects);
  g_test_add_func("/effects/pasting", test_pasting_whole_effects);
  g_test_add_func("/effects/sentences", test_sentences);
  g_test_add_func("/effects/columns-follow-the-timing", test_columns_follow_the_timing);
  g_test_add_func("/effects/time-target-says-rounds", test_the_time_target_says_rounds);
  return g_test_run();
}
