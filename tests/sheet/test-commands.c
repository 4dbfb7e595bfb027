/* Commands on a selection: clipboard, fill, adjust, find and rows. */
#include "sheet/adjust.h"
#include "sheet/clipboard-cells.h"
#include "sheet/cursor-moves.h"
#include "sheet/family.h"
#include "sheet/fill.h"
#include "sheet/find.h"
#include "sheet/rows.h"
#include "support/sheets.h"

typedef struct {
  MsDocument *document;
  MsView *view;
} Sheet;

static void close_sheet(Sheet *sheet) {
  g_object_unref(sheet->view);
  g_object_unref(sheet->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, close_sheet)

static Sheet open_table(MsDocument *document, MsTableKind kind) {
  Sheet sheet = {document, ms_view_new(ms_document_table(document, kind))};
  ms_view_set_tree(sheet.view, false);
  return sheet;
}

static Sheet open_breeds(const char *text) {
  return open_table(ms_test_document("breeds", text, NULL), MS_TABLE_BREEDS);
}

static MsSpot spot(const Sheet *sheet, guint line, const char *column) {
  const MsColumn *found = ms_table_find_column(ms_view_table(sheet->view), column);
  return (MsSpot){line, ms_view_field_index(sheet->view, ms_view_find_field(sheet->view, found))};
}

static void choose(const Sheet *sheet, guint line, const char *column, guint last_line,
                   const char *last_column) {
  ms_view_select(sheet->view, spot(sheet, line, column), spot(sheet, last_line, last_column));
}

static MsEdit *begin(const Sheet *sheet) {
  return ms_edit_begin(sheet->document, "Test");
}

static bool paste_as(const Sheet *sheet, const MsClip *clip, MsPasteMode mode) {
  MsEdit *edit = begin(sheet);
  ms_range_free(ms_edit_paste(edit, sheet->view, clip, mode));
  return ms_edit_commit(edit, NULL);
}

static bool paste(const Sheet *sheet, const MsClip *clip) {
  return paste_as(sheet, clip, MS_PASTE_CELLS);
}

static bool paste_text(const Sheet *sheet, const char *text) {
  g_autoptr(MsClip) clip = ms_clip_new_from_text(text, NULL);
  return paste(sheet, clip);
}

static void test_copy_keeps_formulas_and_gives_values(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|level|hp\na||2|=level*10\nb|a|3\nc||4|1\nd||5|1");
  choose(&sheet, 0, "level", 1, "hp");
  ms_assert_dup(ms_view_dup_selected_text(sheet.view), "2\t20\n3\t30\n");
  choose(&sheet, 0, "hp", 1, "hp");
  g_autoptr(MsClip) clip = ms_clip_new_selected(sheet.view);
  choose(&sheet, 2, "hp", 2, "hp");
  g_assert_true(paste(&sheet, clip));
  ms_assert_texts(sheet.document, "breeds", "hp", "=level*10||=level*10|");
}

static void test_copied_text_stays_text(void) {
  g_auto(Sheet) sheet = open_breeds("name|damage|notes\na|-5|=1+1\nb");
  choose(&sheet, 0, "notes", 0, "notes");
  g_autofree char *text = ms_view_dup_selected_text(sheet.view);
  g_assert_cmpstr(text, ==, "'=1+1");
  choose(&sheet, 1, "notes", 1, "notes");
  g_assert_true(paste_text(&sheet, text));
  ms_assert_texts(sheet.document, "breeds", "notes", "=1+1|=1+1");
  choose(&sheet, 0, "damage", 0, "damage");
  ms_assert_dup(ms_view_dup_selected_text(sheet.view), "-5");
}

static void test_paste_from_a_spreadsheet(void) {
  g_auto(Sheet) sheet = open_breeds("name|notes\na|x\nb|y");
  choose(&sheet, 0, "notes", 0, "notes");
  g_assert_true(paste_text(
      &sheet, "\"two\nlines, \"\"quoted\"\"\"\r\n\r\n5\" sword\r\n\"Big\" one\r\n끝\r\n"));
  ms_assert_texts(sheet.document, "breeds", "notes",
                  "two\nlines, \"quoted\"||5\" sword|\"Big\" one|끝");
  ms_document_undo(sheet.document);
  ms_assert_texts(sheet.document, "breeds", "notes", "x|y");
}

static void test_paste_mixes_quoted_and_bare_cells(void) {
  g_auto(Sheet) sheet = open_breeds("name|notes\na|x");
  choose(&sheet, 0, "name", 0, "name");
  g_assert_true(paste_text(&sheet, "name\tnotes\n\"Big\" rat\t\"a\tb\nc\"\nbat\t\"open"));
  ms_assert_texts(sheet.document, "breeds", "name", "\"Big\" rat|bat");
  ms_assert_texts(sheet.document, "breeds", "notes", "a\tb\nc|\"open");
}

static void test_paste_fills_the_selection(void) {
  g_auto(Sheet) sheet = open_breeds("name|hp\na|1\nb|2\nc|3\nd|4\ne|5");
  choose(&sheet, 0, "hp", 3, "hp");
  g_assert_true(paste_text(&sheet, "8\n9\n"));
  ms_assert_texts(sheet.document, "breeds", "hp", "8|9|8|9|5");
}

static void test_paste_follows_the_view(void) {
  g_auto(Sheet) sheet = open_breeds("name|hp\na|1\nb|20\nc|3\nd|40");
  g_assert_true(ms_view_set_filter(sheet.view, "hp > 10", NULL));
  ms_view_sort(sheet.view, ms_view_field(sheet.view, spot(&sheet, 0, "hp").field), true);
  choose(&sheet, 0, "hp", 0, "hp");
  g_assert_true(paste_text(&sheet, "7\n8\n9"));
  ms_assert_texts(sheet.document, "breeds", "hp", "1|8|3|7|9");
}

static void test_paste_by_header(void) {
  g_auto(Sheet) sheet = open_breeds("name|hp\na|1");
  choose(&sheet, 1, "name", 1, "name");
  g_assert_true(paste_text(&sheet, "Speed\tName\tHP\n2.5\tbat\t30\n4\trat\t20\n"));
  ms_assert_texts(sheet.document, "breeds", "name", "a|bat|rat");
  ms_assert_texts(sheet.document, "breeds", "speed", "|2.5|4");
}

static void test_too_wide_a_paste_is_refused(void) {
  g_auto(Sheet) sheet = open_breeds("name|hp\na|1");
  ms_view_move_to(sheet.view, (MsSpot){0, ms_view_n_fields(sheet.view) - 1});
  g_assert_false(paste_text(&sheet, "1\t2"));
}

static void test_pasted_names_keep_their_references(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent\na\nb\nc|a\nd|b");
  choose(&sheet, 0, "name", 0, "name");
  g_assert_true(paste_text(&sheet, "가\n나"));
  ms_assert_texts(sheet.document, "breeds", "parent", "||가|나");
  g_assert_true(paste_text(&sheet, "나\n가"));
  ms_assert_texts(sheet.document, "breeds", "parent", "||나|가");
}

static void test_sorted_rows_pasted_back_keep_their_references(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|hp\nb||2\na||1\nc|a\nd|b");
  g_assert_true(paste_text(&sheet, "a\t\t1\nb\t\t2"));
  ms_assert_values(sheet.document, "breeds", "hp", "1|2|1|2");
}

static void test_rows_do_not_hand_references_to_a_namesake(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|hp\nwolf||1\nwolf||2\npup|wolf");
  MsEdit *edit = begin(&sheet);
  ms_edit_shift_selected_rows(edit, sheet.view, true);
  g_assert_false(ms_edit_commit(edit, NULL));

  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nwolf|1\nwolf|2", "passives",
                                                    "name|kind|breed\np|spawn_on_death|wolf", NULL);
  for (MsRow row = 0; row < 2; row++) {
    edit = ms_edit_begin(document, "Delete");
    ms_edit_remove_rows(edit, ms_document_table(document, MS_TABLE_BREEDS), &row, 1,
                        (MsRemoval){.replacement = MS_NO_ROW});
    g_assert_cmpint(ms_edit_commit(edit, NULL), ==, row == 1);
  }
}

static void test_paste_adds_unknown_columns_in_one_step(void) {
  g_auto(Sheet) sheet = open_breeds("name|hp\na|1");
  g_autoptr(MsClip) clip = ms_clip_new_from_text(
      "gold\tName\thp\tcode\t\thp\t\n5\tbat\t30\t007\t1d6\t1.5\n9\trat\t20\t8\t2", NULL);
  choose(&sheet, 1, "name", 1, "name");
  g_assert_true(paste_as(&sheet, clip, MS_PASTE_ALL_COLUMNS));
  ms_assert_texts(sheet.document, "breeds", "name", "a|bat|rat");
  ms_assert_texts(sheet.document, "breeds", "hp", "1|30|20");
  ms_assert_texts(sheet.document, "breeds", "gold", "|5|9");
  static const struct {
    const char *name;
    MsType type;
  } ADDED[] = {{"gold", MS_TYPE_INT},
               {"code", MS_TYPE_TEXT},
               {"unnamed", MS_TYPE_ROLL},
               {"hp 2", MS_TYPE_NUMBER}};
  for (guint i = 0; i < G_N_ELEMENTS(ADDED); i++)
    g_assert_cmpint(ms_column_spec(ms_test_column(sheet.document, "breeds", ADDED[i].name))->type,
                    ==, ADDED[i].type);
  ms_document_undo(sheet.document);
  ms_assert_texts(sheet.document, "breeds", "name", "a");
  g_assert_null(ms_table_find_column(ms_view_table(sheet.view), "gold"));

  choose(&sheet, 1, "name", 1, "name");
  g_assert_true(paste_as(&sheet, clip, MS_PASTE_KNOWN_COLUMNS));
  ms_assert_texts(sheet.document, "breeds", "hp", "1|30|20");
  g_assert_null(ms_table_find_column(ms_view_table(sheet.view), "gold"));
}

static void test_paste_into_an_empty_table_finds_names(void) {
  g_auto(Sheet) sheet = open_breeds("name");
  g_autoptr(MsClip) clip = ms_clip_new_from_text("종류\t골드\n고블린\t5\n오크\t9\n", NULL);
  g_assert_true(paste_as(&sheet, clip, MS_PASTE_ALL_COLUMNS));
  ms_assert_texts(sheet.document, "breeds", "name", "고블린|오크");
  ms_assert_texts(sheet.document, "breeds", "골드", "5|9");
  ms_assert_texts(sheet.document, "breeds", "parent", "|");
}

static void test_only_a_certain_header_goes_unasked(void) {
  static const char *const CASES[][2] = {
      {"name\thp\nbat\t3", "certain"},     {"name\tatk\nbat\t3", "ask"},
      {"name\nbat\nrat", "ask"},           {"name\thp", "ask"},
      {"hp\tspeed\nlevel\tdamage", "ask"}, {"name\t1\t2\nbat\t3\t4", "ask"},
      {"bat\t3\nrat\t4", "data"},          {"speed\t3\nhp\t4", "data"},
      {"bat\tbeast\nrat\tbeast", "data"},  {"hp", "data"},
  };
  g_auto(Sheet) sheet = open_breeds("name|hp\na|1");
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(MsClip) clip = ms_clip_new_from_text(CASES[i][0], NULL);
    g_autoptr(MsClipHeader) header = ms_clip_dup_header(clip, sheet.view);
    g_assert_cmpstr(!header ? "data" : header->certain ? "certain" : "ask", ==, CASES[i][1]);
  }
  g_autoptr(MsClip) own = ms_clip_new_from_values(CASES[0][0]);
  g_assert_null(ms_clip_dup_header(own, sheet.view));
}

/* Selects the cells that hold 1, 3, 5 and 7. */
static Sheet open_scattered(void) {
  Sheet sheet = open_breeds("name|level|hp|exp\na|1|2|3\nb|4|5|6\nc|7|8|9");
  choose(&sheet, 0, "level", 0, "level");
  ms_view_add(sheet.view, spot(&sheet, 0, "exp"));
  ms_view_add(sheet.view, spot(&sheet, 1, "hp"));
  ms_view_add(sheet.view, spot(&sheet, 2, "level"));
  return sheet;
}

/* Commits the edit, compares the cells, and takes it back. */
static void check_cells(const Sheet *sheet, MsEdit *edit, const char *level, const char *hp,
                        const char *exp) {
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet->document, "breeds", "level", level);
  ms_assert_texts(sheet->document, "breeds", "hp", hp);
  ms_assert_texts(sheet->document, "breeds", "exp", exp);
  ms_document_undo(sheet->document);
}

static void test_commands_keep_to_scattered_cells(void) {
  g_auto(Sheet) sheet = open_scattered();
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_edit_type_all(edit, range, NULL);
  check_cells(&sheet, edit, "|4|", "2||8", "|6|9");
  ms_edit_reset_to_inherited(edit = begin(&sheet), range, false);
  check_cells(&sheet, edit, "|4|", "2||8", "|6|9");
  ms_edit_adjust(edit = begin(&sheet), range, (MsAdjustment){'*', 10});
  check_cells(&sheet, edit, "10|4|70", "2|50|8", "30|6|9");
  ms_edit_fill_down(edit = begin(&sheet), range);
  check_cells(&sheet, edit, "1|4|1", "2|5|8", "3|6|9");
  ms_edit_fill_right(edit = begin(&sheet), range);
  check_cells(&sheet, edit, "1|4|7", "2|5|8", "1|6|9");
  ms_edit_fill_series(edit = begin(&sheet), range);
  check_cells(&sheet, edit, "1|4|2", "2|5|8", "3|6|9");

  MsSearch *search = ms_search_new("4", 0);
  ms_search_confine(search, range);
  g_assert_cmpuint(ms_search_find(search, sheet.view, MS_FIND_NEXT).n_cells, ==, 0);
  ms_search_free(search);

  g_assert_false(paste_text(&sheet, "1\t2"));
  g_assert_true(paste_text(&sheet, "10"));
  ms_assert_texts(sheet.document, "breeds", "level", "10|4|10");
  ms_assert_texts(sheet.document, "breeds", "hp", "2|10|8");
}

static void test_scattered_cells_stay_selected(void) {
  g_auto(Sheet) sheet = open_scattered();
  g_autoptr(GString) visited = g_string_new(NULL);
  for (guint i = 0; i < 5; i++) {
    ms_view_move_within(sheet.view, ms_view_next_selected(sheet.view, MS_RIGHT));
    g_string_append(
        visited, ms_cell_text(ms_view_cursor_column(sheet.view), ms_view_cursor_row(sheet.view)));
  }
  g_assert_cmpstr(visited->str, ==, "13571");
  MsMark *mark = ms_view_mark(sheet.view);
  choose(&sheet, 1, "name", 1, "name");
  ms_view_return_to(sheet.view, mark);
  ms_mark_free(mark);
  g_assert_cmpuint(ms_view_summarize(sheet.view).n_cells, ==, 4);
  g_assert_cmpfloat(ms_view_summarize(sheet.view).sum, ==, 16);

  ms_view_set_hidden(sheet.view, ms_view_field(sheet.view, spot(&sheet, 0, "hp").field), true);
  g_assert_cmpuint(ms_view_n_selected_rows(sheet.view), ==, 2);
  g_assert_cmpfloat(ms_view_summarize(sheet.view).sum, ==, 11);
}

static void test_whole_rows_and_columns_stay_whole(void) {
  g_auto(Sheet) sheet = open_scattered();
  choose(&sheet, 0, "hp", 0, "hp");
  ms_view_select_whole_rows(sheet.view);
  ms_view_stretch_to(sheet.view, spot(&sheet, 1, "hp"));
  g_assert_cmpuint(ms_view_n_selected_rows(sheet.view), ==, 2);
  g_assert_cmpuint(ms_view_n_selected_fields(sheet.view), ==, ms_view_n_fields(sheet.view));
  choose(&sheet, 1, "hp", 1, "hp");
  ms_view_select_whole_columns(sheet.view);
  ms_view_stretch_to(sheet.view, spot(&sheet, 1, "exp"));
  ms_assert_dup(ms_view_dup_selected_text(sheet.view), "2\t3\n5\t6\n8\t9\n");
}

static void test_fill_down(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|level|hp\na|||50\nb|a|=2+1\nc|a||7\nd|||8");
  choose(&sheet, 1, "level", 3, "hp");
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_edit_fill_down(edit, range);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "level", "|=2+1|=2+1|=2+1");
  ms_assert_texts(sheet.document, "breeds", "hp", "50|||50");
}

static void test_fill_series(void) {
  g_auto(Sheet) sheet =
      open_breeds("name|level|hp|speed|notes\nbat 08|5|10|0.1|egg\n|||0.2\n\n||100");
  choose(&sheet, 0, "name", 3, "notes");
  g_autoptr(MsRange) range = ms_range_new(ms_view_table(sheet.view));
  g_array_append_vals(range->rows, ms_view_rows(sheet.view), 4);
  static const char *const COLUMNS[] = {"name", "level", "hp", "speed", "notes"};
  for (guint i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
    g_ptr_array_add(range->columns, ms_test_column(sheet.document, "breeds", COLUMNS[i]));
  MsEdit *edit = begin(&sheet);
  g_assert_cmpuint(ms_edit_fill_series(edit, range), ==, 5);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "name", "bat 08|bat 09|bat 10|bat 11");
  ms_assert_texts(sheet.document, "breeds", "level", "5|6|7|8");
  ms_assert_texts(sheet.document, "breeds", "hp", "10|40|70|100");
  ms_assert_texts(sheet.document, "breeds", "speed", "0.1|0.2|0.3|0.4");
  ms_assert_texts(sheet.document, "breeds", "notes", "egg|egg 2|egg 3|egg 4");
}

static void test_series_spares_the_rest_of_a_row(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|level|hp\nbat\na 1|bat|2|=level*5\nb|bat\nc|bat");
  choose(&sheet, 1, "name", 3, "damage");
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  g_assert_cmpuint(ms_edit_fill_series(edit, range), ==, 2);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "parent", "|bat|bat|bat");
  ms_assert_texts(sheet.document, "breeds", "level", "|2|3|4");
  ms_assert_texts(sheet.document, "breeds", "hp", "|=level*5||");
  ms_assert_texts(sheet.document, "breeds", "damage", "|||");
}

static void test_fill_down_with_the_parent_keeps_inheriting(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|hp\nbat||7\na|bat\nb");
  choose(&sheet, 1, "parent", 2, "hp");
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_edit_fill_down(edit, range);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "hp", "7||");
  ms_assert_values(sheet.document, "breeds", "hp", "7|7|7");
}

static void continue_rows(const Sheet *sheet, guint count) {
  g_autoptr(MsRange) range = ms_range_new_selected(sheet->view);
  MsEdit *edit = begin(sheet);
  g_autoptr(MsRange) added = ms_edit_continue_rows(edit, range, count);
  g_assert_true(ms_edit_commit(edit, NULL));
  g_assert_cmpuint(added->rows->len, ==, count);
}

static void test_new_rows_continue(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|level|hp|damage|color\nwolf||||9\n"
                                    "w05|wolf|2|=level*5||red\nw10|wolf|5|=level*5||blue\nrat");
  choose(&sheet, 1, "name", 2, "name");
  continue_rows(&sheet, 3);
  ms_assert_texts(sheet.document, "breeds", "name", "wolf|w05|w10|w15|w20|w25|rat");
  ms_assert_texts(sheet.document, "breeds", "parent", "|wolf|wolf|wolf|wolf|wolf|");
  ms_assert_texts(sheet.document, "breeds", "level", "|2|5|8|11|14|");
  ms_assert_texts(sheet.document, "breeds", "hp", "|=level*5|=level*5|=level*5|=level*5|=level*5|");
  ms_assert_texts(sheet.document, "breeds", "damage", "9||||||");
  ms_assert_texts(sheet.document, "breeds", "color", "|red|blue|red|blue|red|");
}

static void test_new_rows_take_free_names(void) {
  g_auto(Sheet) sheet = open_breeds("name|level\nbat 1|4\nbat 3|6");
  choose(&sheet, 0, "name", 0, "name");
  continue_rows(&sheet, 2);
  ms_assert_texts(sheet.document, "breeds", "name", "bat 1|bat 2|bat 4|bat 3");
  ms_assert_texts(sheet.document, "breeds", "level", "4|4|4|6");
}

static MsAdjustPreview adjust(const Sheet *sheet, const char *change) {
  MsAdjustment adjustment;
  g_assert_true(ms_adjustment_parse(change, &adjustment, NULL));
  g_autoptr(MsRange) range = ms_range_new_selected(sheet->view);
  MsAdjustPreview preview = ms_range_preview_adjustment(range);
  MsEdit *edit = begin(sheet);
  ms_edit_adjust(edit, range, adjustment);
  g_assert_true(ms_edit_commit(edit, NULL));
  return preview;
}

static void test_adjust_wraps_and_skips(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|level|hp\n"
                                    "a|||100\nb|a\nc|b||=inherited*2\nd||3|=level*10+5\ne|z\n"
                                    "f|c\ng|a||9\nz|||15");
  choose(&sheet, 0, "hp", 4, "hp");
  MsAdjustPreview preview = adjust(&sheet, "+10%");
  g_assert_cmpuint(preview.n_changed, ==, 3);
  g_assert_cmpuint(preview.n_descendants, ==, 3);
  ms_assert_texts(sheet.document, "breeds", "hp",
                  "110||=inherited*2|=(level*10+5)*1.1|=inherited*1.1||9|15");
  ms_assert_values(sheet.document, "breeds", "hp", "110|110|220|39|17|220|9|15");
  choose(&sheet, 3, "hp", 3, "hp");
  adjust(&sheet, "-4");
  ms_assert_values(sheet.document, "breeds", "hp", "110|110|220|35|17|220|9|15");
}

static void test_adjust_skips_what_is_computed_from_the_selection(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|level|hp|damage|power:int|exp\n"
                                    "a||3|=power*10|=7+exp|=level+1|1\n"
                                    "b|a|4|=inherited+1");
  choose(&sheet, 0, "level", 1, "damage");
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_edit_adjust(edit, range, (MsAdjustment){'*', 2});
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "level", "6|8");
  ms_assert_texts(sheet.document, "breeds", "hp", "=power*10|=inherited+1");
  ms_assert_texts(sheet.document, "breeds", "damage", "=(7+exp)*2|");
}

static void test_cutting_and_pasting_a_row_moves_it(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|hp\na||5\nb|a\nc||7");
  ms_view_select_whole_rows(sheet.view);
  g_autoptr(MsClip) clip = ms_clip_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_edit_cut_selection(edit, sheet.view);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_view_move_to(sheet.view, (MsSpot){2, 0});
  g_assert_true(paste(&sheet, clip));
  ms_assert_texts(sheet.document, "breeds", "name", "b|c|a");
  ms_assert_values(sheet.document, "breeds", "hp", "5|7|5");
}

static void test_adjust_rolls_and_big_numbers(void) {
  g_auto(Sheet) sheet =
      open_table(ms_test_document("slots", "level|id:int\n3..7|9007199254740993\n2d6\n5", NULL),
                 MS_TABLE_SLOTS);
  choose(&sheet, 0, "level", 2, "level");
  adjust(&sheet, "+2");
  ms_assert_texts(sheet.document, "slots", "level", "5..9|2d6+2|7");
  choose(&sheet, 0, "id", 0, "id");
  adjust(&sheet, "+2");
  ms_assert_texts(sheet.document, "slots", "id", "9007199254740995||");
  MsAdjustment adjustment;
  g_assert_false(ms_adjustment_parse("10", &adjustment, NULL));
  g_assert_false(ms_adjustment_parse("/0", &adjustment, NULL));
}

static void test_find_wraps_round(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent\nSlime\nbat\nking slime|slime\nÉclair");
  g_autoptr(MsSearch) search = ms_search_new("SLIME", 0);
  choose(&sheet, 2, "name", 2, "name");
  MsFound found = ms_search_find(search, sheet.view, MS_FIND_NEXT);
  g_assert_cmpuint(found.n_cells, ==, 3);
  g_assert_cmpuint(found.number, ==, 3);
  g_assert_cmpstr(ms_column_name(found.place.column), ==, "parent");
  choose(&sheet, 2, "parent", 2, "parent");
  g_assert_cmpuint(ms_search_find(search, sheet.view, MS_FIND_NEXT).number, ==, 1);
  g_assert_cmpuint(ms_search_find(search, sheet.view, MS_FIND_PREVIOUS).number, ==, 2);

  g_autoptr(MsSearch) exact = ms_search_new("slime", MS_FIND_MATCH_CASE | MS_FIND_WHOLE_CELL);
  g_assert_cmpuint(ms_search_find(exact, sheet.view, MS_FIND_NEXT).n_cells, ==, 1);
  g_autoptr(MsSearch) accented = ms_search_new("éc", 0);
  g_assert_cmpuint(ms_search_find(accented, sheet.view, MS_FIND_NEXT).n_cells, ==, 1);
}

static void test_replace_renames_once(void) {
  g_auto(Sheet) sheet =
      open_table(ms_test_document("breeds", "name|parent|hp\nslime||5\nking slime|Slime",
                                  "passives", "name|kind|breed\np|spawn_on_death|slime", NULL),
                 MS_TABLE_BREEDS);
  g_autoptr(MsSearch) search = ms_search_new("slime", 0);
  MsEdit *edit = begin(&sheet);
  g_assert_cmpuint(ms_edit_replace(edit, search, sheet.view, "big \\0 slime", true), ==, 3);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "name", "big \\0 slime|king big \\0 slime");
  ms_assert_texts(sheet.document, "passives", "breed", "big \\0 slime");
  ms_assert_problems(sheet.document, "");
}

static void test_duplicate_a_family(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent|hp\nbat||5\nbat 2|bat\nrat||6");
  choose(&sheet, 0, "name", 1, "name");
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_range_free(ms_edit_duplicate_rows(edit, range));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "name", "bat|bat 2|bat 3|bat 4|rat");
  ms_assert_texts(sheet.document, "breeds", "parent", "|bat||bat 3|");
}

static void test_duplicate_an_encounter(void) {
  g_auto(Sheet) sheet = open_table(ms_test_document("encounters", "name\ncave", "slots",
                                                    "encounter|weight\ncave|60\ncave|40", NULL),
                                   MS_TABLE_ENCOUNTERS);
  g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
  MsEdit *edit = begin(&sheet);
  ms_range_free(ms_edit_duplicate_rows(edit, range));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(sheet.document, "slots", "encounter", "cave|cave|cave 2|cave 2");
  ms_assert_values(sheet.document, "slots", "weight", "60|40|60|40");
}

static void test_rows_move_and_are_inserted_among_siblings(void) {
  g_auto(Sheet) sheet = open_breeds("name|parent\na\na1|a\nb\nb1|b");
  ms_view_set_tree(sheet.view, true);
  choose(&sheet, 2, "name", 2, "name");
  MsEdit *edit = begin(&sheet);
  ms_edit_shift_selected_rows(edit, sheet.view, false);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(sheet.document, "breeds", "name", "b|a|a1|b1");

  choose(&sheet, 1, "name", 1, "name");
  edit = begin(&sheet);
  g_autoptr(MsRange) added = ms_edit_insert_lines(edit, sheet.view, true);
  g_assert_true(ms_edit_commit(edit, NULL));
  g_assert_cmpuint(ms_view_line(sheet.view, ms_range_row(added, 0)), ==, 2);
}

static void test_series_over_equal_numbers(void) {
  g_auto(Sheet) sheet = open_breeds("name|level|hp\na|1|9\nb|1|9\nc|1|9");
  const char *const last_columns[] = {"hp", "level"}, *const levels[] = {"1|1|1", "1|2|3"};
  for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
    choose(&sheet, 0, "level", 2, last_columns[i]);
    g_autoptr(MsRange) range = ms_range_new_selected(sheet.view);
    MsEdit *edit = begin(&sheet);
    ms_edit_fill_series(edit, range);
    g_assert_true(ms_edit_commit(edit, NULL));
    ms_assert_texts(sheet.document, "breeds", "level", levels[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/commands/cut-and-paste-a-row", test_cutting_and_pasting_a_row_moves_it);
  g_test_add_func("/commands/adjust-skips-computed",
                  test_adjust_skips_what_is_computed_from_the_selection);
  g_test_add_func("/clip/copy", test_copy_keeps_formulas_and_gives_values);
  g_test_add_func("/clip/text-stays-text", test_copied_text_stays_text);
  g_test_add_func("/clip/from-a-spreadsheet", test_paste_from_a_spreadsheet);
  g_test_add_func("/clip/fills-selection", test_paste_fills_the_selection);
  g_test_add_func("/clip/follows-view", test_paste_follows_the_view);
  g_test_add_func("/clip/by-header", test_paste_by_header);
  g_test_add_func("/clip/too-wide", test_too_wide_a_paste_is_refused);
  g_test_add_func("/clip/names", test_pasted_names_keep_their_references);
  g_test_add_func("/clip/sorted-rows", test_sorted_rows_pasted_back_keep_their_references);
  g_test_add_func("/clip/new-columns", test_paste_adds_unknown_columns_in_one_step);
  g_test_add_func("/clip/empty-table", test_paste_into_an_empty_table_finds_names);
  g_test_add_func("/clip/header-or-data", test_only_a_certain_header_goes_unasked);
  g_test_add_func("/selection/commands", test_commands_keep_to_scattered_cells);
  g_test_add_func("/selection/stays", test_scattered_cells_stay_selected);
  g_test_add_func("/selection/whole", test_whole_rows_and_columns_stay_whole);
  g_test_add_func("/rows/namesakes", test_rows_do_not_hand_references_to_a_namesake);
  g_test_add_func("/fill/down", test_fill_down);
  g_test_add_func("/fill/paste-mixed-quoting", test_paste_mixes_quoted_and_bare_cells);
  g_test_add_func("/fill/series", test_fill_series);
  g_test_add_func("/fill/series-spares-the-rest-of-a-row", test_series_spares_the_rest_of_a_row);
  g_test_add_func("/fill/fill-down-with-the-parent-keeps-inheriting",
                  test_fill_down_with_the_parent_keeps_inheriting);
  g_test_add_func("/fill/new-rows-continue", test_new_rows_continue);
  g_test_add_func("/fill/new-rows-take-free-names", test_new_rows_take_free_names);
  g_test_add_func("/adjust/wraps-and-skips", test_adjust_wraps_and_skips);
  g_test_add_func("/adjust/rolls", test_adjust_rolls_and_big_numbers);
  g_test_add_func("/find/wraps", test_find_wraps_round);
  g_test_add_func("/find/replace", test_replace_renames_once);
  g_test_add_func("/rows/duplicate-family", test_duplicate_a_family);
  g_test_add_func("/rows/duplicate-encounter", test_duplicate_an_encounter);
  g_test_add_func("/rows/siblings", test_rows_move_and_are_inserted_among_siblings);
  g_test_add_func("/fill/series-over-equal-numbers", test_series_over_equal_numbers);
  return g_test_run();
}
