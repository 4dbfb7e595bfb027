/* Edits land on the right row, in a merge and in a workbook that comes back, whatever either side
 * has renamed, moved, added or deleted. Each side starts as a copy of the base, so a test knows its
 * rows by their ids, which the code under test never compares. */
#include "exchange/import/importing.h"
#include "exchange/team/diff.h"
#include "exchange/team/merge.h"
#include "exchange/workbook/baseline.h"
#include "model/former-names.h"
#include "model/rename.h"

#include <glib/gstdio.h>

/* What has become of a workbook's hidden row numbers. */
typedef enum { IDS_KEPT, IDS_DELETED, IDS_LEFT_BEHIND, N_ID_FATES } IdFate;

typedef struct {
  MsDocument *base, *ours, *theirs;
  char *report;
  bool references_stay; /* in their workbook, these keep the names that were exported */
  guint copied_id;      /* the number that their new rows have there, if any */
} Sides;

static Sides part(MsDocument *base) {
  return (Sides){base, ms_document_copy(base), ms_document_copy(base)};
}

static void sides_clear(Sides *sides) {
  g_object_unref(sides->base);
  g_object_unref(sides->ours);
  g_object_unref(sides->theirs);
  g_free(sides->report);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sides, sides_clear)

static void write_sheet(MsWorkbookWriter *writer, const Sides *sides, MsTableKind kind,
                        IdFate fate) {
  const MsTable *base = ms_document_table(sides->base, kind);
  const MsTable *table = ms_document_table(sides->theirs, kind);
  guint n_columns = ms_table_n_columns(table);
  ms_workbook_begin_sheet(writer);
  ms_workbook_begin_row(writer);
  for (guint c = 0; c < n_columns; c++)
    ms_workbook_add_cell(writer, MS_TEXT(ms_column_name(ms_table_column(table, c))), 0);
  if (fate != IDS_DELETED)
    ms_workbook_add_cell(writer, MS_TEXT(MS_BASELINE_ID_HEADER), 0);
  for (guint r = 0; r < ms_table_n_rows(table); r++) {
    MsRow row = ms_table_row(table, r);
    ms_workbook_begin_row(writer);
    for (guint c = 0; c < n_columns; c++) {
      const MsColumn *column = ms_table_column(table, c);
      if (sides->references_stay && ms_column_target(column) && row < ms_table_row_limit(base))
        column = ms_table_column(base, c);
      MsValue value = ms_cell_value(column, row);
      ms_workbook_add_cell(
          writer, value.kind == MS_VALUE_ERROR ? MS_TEXT(ms_cell_text(column, row)) : value, 0);
    }
    if (fate == IDS_LEFT_BEHIND)
      ms_workbook_add_cell(writer, MS_INT(r + 1), 0);
    else if (fate == IDS_KEPT && row < ms_table_row_limit(base))
      ms_workbook_add_cell(writer, MS_INT(ms_row_position(base, row) + 1), 0);
    else if (sides->copied_id > 0)
      ms_workbook_add_cell(writer, MS_INT(sides->copied_id), 0);
  }
}

/* Imports into ours the base's workbook, with their values in its visible sheets. */
static void come_back(Sides *sides, IdFate fate) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
  g_autoptr(MsWorkbookWriter) writer = ms_workbook_writer_new(path);
  const char *names[MS_TABLE_USER];
  g_autoptr(GPtrArray) tables = g_ptr_array_new();
  for (guint t = 0; t < MS_TABLE_USER; t++) {
    g_ptr_array_add(tables, ms_document_table(sides->base, t));
    names[t] = ms_table_name(ms_document_table(sides->base, t));
    ms_workbook_add_sheet(writer, names[t], &(MsColumnLook){0}, 1, 1);
  }
  g_autofree char *baseline = ms_baseline_dup_text(sides->base, NULL);
  ms_baseline_add_sheet(writer, tables, baseline);
  for (guint t = 0; t < MS_TABLE_USER; t++)
    write_sheet(writer, sides, t, fate);
  ms_baseline_write(writer, tables, names, baseline);
  g_assert_true(ms_workbook_finish(writer, NULL));
  char *content;
  gsize length;
  g_assert_true(g_file_get_contents(path, &content, &length, NULL));
  g_remove(path);
  g_autoptr(GBytes) book = g_bytes_new_take(content, length);
  g_clear_pointer(&sides->report, g_free);
  IMPORT(.project = sides->ours, .bytes = book, .report = &sides->report);
}

static MsDocument *merge(const Sides *sides, guint n_conflicts) {
  MsMerge result;
  g_assert_true(ms_merge(sides->base, sides->ours, sides->theirs, &result, NULL));
  g_assert_cmpuint(result.n_conflicts, ==, n_conflicts);
  return result.document;
}

static void rename_row(MsDocument *document, const char *table, const char *old, const char *name) {
  MsRow row = ms_test_row(document, table, old);
  MsEdit *edit = ms_edit_begin(document, "");
  ms_edit_rename_row(edit, ms_document_find_table(document, table), row, name);
  g_assert_true(ms_edit_commit(edit, NULL));
}

static void delete_row(MsDocument *document, const char *table, const char *name) {
  MsRow row = ms_test_row(document, table, name);
  MsEdit *edit = ms_edit_begin(document, "");
  ms_edit_delete_rows(edit, ms_document_find_table(document, table), &row, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
}

/* `cells` fills the table's first columns, with "|" between them. */
static MsRow add_row(MsDocument *document, const char *name, guint position, const char *cells) {
  MsTable *table = ms_document_find_table(document, name);
  g_auto(GStrv) texts = g_strsplit(cells, "|", -1);
  MsEdit *edit = ms_edit_begin(document, "");
  MsRow row = ms_edit_insert_rows(edit, table, MIN(position, ms_table_n_rows(table)), 1);
  for (guint c = 0; texts[c]; c++)
    ms_edit_set(edit, ms_table_column(table, c), row, texts[c]);
  g_assert_true(ms_edit_commit(edit, NULL));
  return row;
}

/* Reverses a table or, given luck, shuffles it. */
static void reorder(MsDocument *document, const char *name, GRand *random) {
  MsTable *table = ms_document_find_table(document, name);
  guint n_rows = ms_table_n_rows(table);
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(MsRow));
  for (guint i = 0; i < n_rows; i++)
    g_array_insert_val(rows, random ? g_rand_int(random) % (i + 1) : 0, ms_table_rows(table)[i]);
  MsEdit *edit = ms_edit_begin(document, "");
  ms_edit_move_rows(edit, table, (MsRow *)rows->data, n_rows, n_rows);
  g_assert_true(ms_edit_commit(edit, NULL));
}

static Sides new_forest(void) {
  return part(ms_test_document(
      "breeds",
      "name|parent|level|hp\nbeast||1|=level*20\nwolf|beast|2|\nwolf 1|wolf|4|\nwolf 2|wolf|6|\n"
      "bear|beast|5|\ncub 1|bear||\ncub 2|bear||",
      "encounters", "name|total\nden|=none\nforest|=none", "slots",
      "encounter|breed|weight\nden|wolf 1|67\nden|wolf 2|33\nforest|bear|50\nforest|cub 1|50",
      NULL));
}

static void assert_no_warning(const Sides *sides) {
  g_assert_null(strstr(sides->report, "too"));
  g_assert_null(strstr(sides->report, "Line"));
  g_assert_null(strstr(sides->report, "gone"));
}

static void test_a_deleted_slot_beside_a_changed_one(void) {
  for (IdFate fate = 0; fate < N_ID_FATES; fate++) {
    g_auto(Sides) sides = new_forest();
    ms_test_type(sides.ours, "slots", "#3", "count", "2..3");
    ms_test_type(sides.theirs, "slots", "#3", "weight", "100");
    delete_row(sides.theirs, "slots", "#4");
    come_back(&sides, fate);
    ms_assert_texts(sides.ours, "slots", "weight", "67|33|100");
    ms_assert_texts(sides.ours, "slots", "count", "||2..3");
    ms_assert_texts(sides.ours, "slots", "hp_scale", "||");
    assert_no_warning(&sides);
  }
}

static void test_slots_changed_and_sorted(void) {
  for (IdFate fate = 0; fate < N_ID_FATES; fate++) {
    g_auto(Sides) sides = new_forest();
    ms_test_type(sides.ours, "slots", "#3", "count", "2..3");
    ms_test_type(sides.theirs, "slots", "#3", "weight", "40");
    ms_test_type(sides.theirs, "slots", "#4", "weight", "60");
    reorder(sides.theirs, "slots", NULL);
    g_autoptr(MsDocument) merged = merge(&sides, 0);
    ms_assert_texts(merged, "slots", "count", "|2..3||");
    come_back(&sides, fate);
    ms_assert_texts(sides.ours, "slots", "weight", "67|33|40|60");
    ms_assert_texts(sides.ours, "slots", "count", "||2..3|");
    assert_no_warning(&sides);
  }
}

static void test_renames_on_both_sides_of_a_workbook(void) {
  for (IdFate fate = 0; fate < N_ID_FATES; fate++) {
    g_auto(Sides) sides = new_forest();
    rename_row(sides.ours, "breeds", "wolf 2", "dire");
    ms_test_type(sides.ours, "breeds", "beast", "hp", "=level*30");
    ms_test_type(sides.ours, "slots", "#1", "breed", "bear");
    rename_row(sides.theirs, "breeds", "wolf 1", "alpha");
    ms_test_type(sides.theirs, "breeds", "wolf 2", "hp", "777");
    add_row(sides.theirs, "slots", 4, "forest|wolf 2|9");
    reorder(sides.theirs, "breeds", NULL);
    for (int times = 0; times < 2; times++) {
      come_back(&sides, fate);
      ms_assert_texts(sides.ours, "breeds", "name", "beast|wolf|alpha|dire|bear|cub 1|cub 2");
      ms_assert_texts(sides.ours, "breeds", "hp", "=level*30|||777|||");
      ms_assert_texts(sides.ours, "slots", "breed", "bear|dire|bear|cub 1|dire");
      if (times == 0)
        assert_no_warning(&sides);
    }
  }
}

static void test_a_copied_row_is_new(void) {
  g_auto(Sides) sides = new_forest();
  ms_test_type(sides.ours, "slots", "#3", "count", "4");
  sides.copied_id = 3;
  add_row(sides.theirs, "slots", 2, "forest|wolf|50");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "slots", "breed", "wolf 1|wolf 2|wolf|bear|cub 1");
  ms_assert_values(sides.ours, "slots", "count", "1|1|1|4|1");
}

static void test_their_new_rows_inherit(void) {
  g_auto(Sides) sides = new_forest();
  add_row(sides.theirs, "breeds", 7, "pup|alpha||3");
  add_row(sides.theirs, "breeds", 8, "alpha|wolf||9");
  ms_test_type(sides.theirs, "breeds", "alpha", "damage", "4");
  add_row(sides.theirs, "slots", 4, "forest|pup|9");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "breeds", "level", "1|2|4|6|5|||3|9");
  ms_assert_texts(sides.ours, "breeds", "hp", "=level*20||||||||");
  ms_assert_texts(sides.ours, "breeds", "damage", "||||||||4");
  ms_assert_texts(sides.ours, "breeds", "abstract", "||||||||");
  ms_assert_texts(sides.ours, "slots", "count", "||||");
  ms_assert_holds(sides.report, "2 rows added, 7 unchanged");
}

static void test_a_renamed_owner_keeps_its_rows(void) {
  for (IdFate fate = 0; fate < N_ID_FATES; fate++) {
    g_auto(Sides) sides = new_forest();
    sides.references_stay = true;
    ms_test_type(sides.ours, "slots", "#3", "count", "4");
    rename_row(sides.theirs, "encounters", "forest", "wood");
    ms_test_type(sides.theirs, "slots", "#3", "weight", "9");
    come_back(&sides, fate);
    ms_assert_texts(sides.ours, "slots", "encounter", "den|den|wood|wood");
    ms_assert_texts(sides.ours, "slots", "weight", "67|33|9|50");
    ms_assert_texts(sides.ours, "slots", "count", "||4|");
    assert_no_warning(&sides);
  }
}

static void test_ids_tell_what_content_cannot(void) {
  g_auto(Sides) sides = new_forest();
  ms_test_type(sides.ours, "breeds", "cub 1", "exp", "1");
  rename_row(sides.theirs, "breeds", "cub 1", "panda");
  rename_row(sides.theirs, "breeds", "cub 2", "koala");
  delete_row(sides.theirs, "breeds", "wolf 2");
  add_row(sides.theirs, "breeds", 3, "fox|wolf||6");
  reorder(sides.theirs, "breeds", NULL);
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "breeds", "name", "beast|wolf|wolf 1|wolf 2|bear|panda|koala|fox");
  ms_assert_holds(sides.report, "stays in the project: wolf 2.");
}

static void test_a_guess_is_named(void) {
  g_auto(Sides) sides = new_forest();
  rename_row(sides.ours, "breeds", "cub 1", "panda");
  delete_row(sides.ours, "breeds", "cub 2");
  MsEdit *edit = ms_edit_begin(sides.ours, "As by another program");
  ms_edit_attach(edit, "former-names.txt", NULL);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_test_type(sides.theirs, "breeds", "cub 1", "exp", "5");
  ms_test_type(sides.theirs, "breeds", "cub 2", "exp", "6");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "breeds", "name", "beast|wolf|wolf 1|wolf 2|bear|panda|cub 2");
  ms_assert_texts(sides.ours, "breeds", "exp", "|||||5|6");
  ms_assert_holds(sides.report, "Line 7 (cub 1) was taken to be “panda”");
  ms_assert_holds(sides.report, "Line 8 (cub 2) changes a row that the project no longer has");
}

static void test_a_deleted_slot_that_we_changed_stays(void) {
  g_auto(Sides) sides = new_forest();
  ms_test_type(sides.ours, "slots", "#4", "count", "3");
  rename_row(sides.ours, "breeds", "wolf 1", "alpha");
  delete_row(sides.theirs, "slots", "#4");
  delete_row(sides.theirs, "slots", "#1");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "slots", "breed", "wolf 2|bear|cub 1");
  ms_assert_holds(sides.report, "the project has changed it, so it stays");
}

static void test_an_emptied_table_stays_empty(void) {
  g_auto(Sides) sides = new_forest();
  for (int i = 0; i < 4; i++)
    delete_row(sides.ours, "slots", "#1");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "slots", "breed", "");
}

static void test_names_that_clash(void) {
  g_auto(Sides) sides = new_forest();
  rename_row(sides.ours, "breeds", "wolf 1", "alpha");
  rename_row(sides.theirs, "breeds", "wolf 1", "omega");
  add_row(sides.ours, "breeds", 7, "fox|||8");
  add_row(sides.theirs, "breeds", 7, "fox|||9");
  add_row(sides.ours, "breeds", 8, "elk|||3");
  rename_row(sides.theirs, "breeds", "wolf 2", "elk");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "breeds", "name", "beast|wolf|omega|wolf 2|bear|cub 1|cub 2|fox|elk");
  ms_assert_holds(sides.report, "renamed “wolf 1” to “alpha” too");
  ms_assert_holds(sides.report, "“wolf 2” keeps its name");
  ms_assert_holds(sides.report, "fox, level: the project added “8” too");
}

static void test_reordered_steps_are_mentioned(void) {
  g_auto(Sides) sides =
      part(ms_test_document("skills", "name|kind|radius\ns|area|1", "patterns", "name\np", "steps",
                            "pattern|skill|time\np|s|1\np|s|2", NULL));
  reorder(sides.theirs, "steps", NULL);
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "steps", "time", "1|2");
  ms_assert_holds(sides.report, "rows of “p” in another order");
}

static void test_a_renamed_family_merges(void) {
  g_auto(Sides) sides = new_forest();
  const char *const names[][2] = {{"beast", "animal"}, {"wolf", "dog"},   {"wolf 1", "dog 1"},
                                  {"wolf 2", "dog 2"}, {"bear", "panda"}, {"cub 1", "pup 1"},
                                  {"cub 2", "pup 2"}};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    rename_row(sides.ours, "breeds", names[i][0], names[i][1]);
  reorder(sides.ours, "breeds", NULL);
  g_autoptr(MsDiff) diff = ms_diff_new(sides.base, sides.ours);
  g_assert_cmpuint(diff->changes->len, ==, G_N_ELEMENTS(names) + 1);

  ms_test_type(sides.theirs, "breeds", "wolf 2", "hp", "99");
  ms_test_type(sides.theirs, "breeds", "cub 1", "hp", "7");
  add_row(sides.theirs, "slots", 4, "forest|wolf 2|9");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  ms_assert_texts(merged, "breeds", "name", "pup 2|pup 1|panda|dog 2|dog 1|dog|animal");
  ms_assert_texts(merged, "breeds", "hp", "|7||99|||=level*20");
  ms_assert_texts(merged, "slots", "breed", "dog 1|dog 2|panda|pup 1|dog 2");
}

/* Only their parents tell the cubs apart, and the numbers in their new names mislead. */
static void test_renumbered_twins_follow_their_parents(void) {
  g_auto(Sides) sides = part(ms_test_document(
      "breeds", "name|parent|hp\nwolf||1\nbear||2\ncub 1|wolf|\ncub 2|bear|", NULL));
  const char *const names[][2] = {
      {"wolf", "dog"}, {"bear", "panda"}, {"cub 1", "pup 2"}, {"cub 2", "pup 1"}};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    rename_row(sides.ours, "breeds", names[i][0], names[i][1]);
  ms_test_type(sides.theirs, "breeds", "cub 1", "hp", "7");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  ms_assert_texts(merged, "breeds", "hp", "1|2|7|");
}

static void test_renames_across_tables(void) {
  g_auto(Sides) sides = part(ms_test_document(
      "elements", "name\nmagma", "passives", "name|kind\nburn|aura", "breeds",
      "name|element|passives|hp\nimp|magma|burn; howl|=if(element = \"magma\", 2, 1)", NULL));
  rename_row(sides.ours, "elements", "magma", "lava");
  rename_row(sides.ours, "passives", "burn", "scorch");
  rename_row(sides.ours, "breeds", "imp", "fiend");
  ms_test_type(sides.theirs, "breeds", "imp", "exp", "5");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  ms_assert_texts(merged, "breeds", "name", "fiend");
  ms_assert_texts(merged, "breeds", "exp", "5");
}

static void test_following_a_rename_is_no_change(void) {
  g_auto(Sides) sides = new_forest();
  rename_row(sides.ours, "breeds", "wolf", "dog");
  rename_row(sides.ours, "breeds", "wolf 1", "dog 1");
  rename_row(sides.ours, "encounters", "forest", "wood");
  ms_test_type(sides.theirs, "breeds", "wolf 2", "parent", "wolf 1");
  ms_test_type(sides.theirs, "slots", "#1", "breed", "wolf");
  delete_row(sides.theirs, "slots", "#4");
  for (int swap = 0; swap < 2; swap++) {
    g_autoptr(MsDocument) merged =
        merge(swap ? &(Sides){sides.base, sides.theirs, sides.ours} : &sides, 0);
    ms_assert_texts(merged, "breeds", "parent", "|beast|dog|dog 1|beast|bear|bear");
    ms_assert_texts(merged, "slots", "breed", "dog|wolf 2|bear");
    ms_assert_texts(merged, "slots", "encounter", "den|den|wood");
  }
}

static void test_children_vouch_for_a_changed_parent(void) {
  g_auto(Sides) sides = part(
      ms_test_document("breeds", "name|parent|level|hp|damage\nbat||3|20|2\npup|bat|||", NULL));
  rename_row(sides.ours, "breeds", "bat", "owl");
  ms_test_type(sides.ours, "breeds", "owl", "damage", "7");
  ms_test_type(sides.theirs, "breeds", "bat", "hp", "25");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  ms_assert_texts(merged, "breeds", "hp", "25|");
}

static void test_both_sides_former_names_are_kept(void) {
  g_auto(Sides) sides = part(IMPORT(.text = "name,hp\nrat,1\nbat,2\n"));
  rename_row(sides.ours, "breeds", "rat", "mouse");
  rename_row(sides.theirs, "breeds", "bat", "owl");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  g_autoptr(GArray) events = ms_document_dup_name_events(merged);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < events->len; i++)
    if (g_array_index(events, MsNameEvent, i).kind == MS_ROW_RENAMED)
      g_string_append_printf(names, "%s;", g_array_index(events, MsNameEvent, i).to.name);
  g_assert_cmpstr(names->str, ==, "mouse;owl;");
}

static void test_another_family_is_no_rename(void) {
  g_autoptr(MsDocument) before = ms_test_document("breeds", "name|parent|hp\nrat||1\na|rat|", NULL);
  g_autoptr(MsDocument) after = ms_test_document("breeds", "name|parent|hp\nelk||9\nb|elk|", NULL);
  g_autoptr(MsDiff) diff = ms_diff_new(before, after);
  g_assert_cmpuint(diff->changes->len, ==, 4);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpint(g_array_index(diff->changes, MsDifference, i).kind, !=, MS_DIFFERENCE_CELL);
}

static void test_a_repeated_name_goes_by_its_cells(void) {
  g_auto(Sides) sides =
      part(ms_test_document("breeds", "name|hp|exp\norc|1|1\norc|2|2\nelk|3|3", NULL));
  ms_test_type(sides.ours, "breeds", "#1", "name", "chief");
  add_row(sides.ours, "breeds", 2, "elk|||8|8");
  ms_test_type(sides.theirs, "breeds", "#1", "exp", "5");
  ms_test_type(sides.theirs, "breeds", "#2", "exp", "6");
  ms_test_type(sides.theirs, "breeds", "#3", "exp", "7");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  ms_assert_texts(merged, "breeds", "name", "chief|orc|elk|elk");
  ms_assert_texts(merged, "breeds", "exp", "5|6||7");
}

static void test_one_of_two_equal_slots_is_changed(void) {
  g_auto(Sides) sides =
      part(ms_test_document("breeds", "name\nrat", "encounters", "name\nden", "slots",
                            "encounter|breed|weight\nden|rat|50\nden|rat|50", NULL));
  ms_test_type(sides.ours, "slots", "#1", "count", "3");
  ms_test_type(sides.theirs, "slots", "#2", "level", "7");
  g_autoptr(MsDocument) merged = merge(&sides, 0);
  ms_assert_texts(merged, "slots", "count", "3|");
  ms_assert_texts(merged, "slots", "level", "|7");
}

/* Our noted rename is known before any slot is compared, though the row has kept no cell. */
static void test_slots_follow_a_noted_rename(void) {
  g_auto(Sides) sides =
      part(ms_test_document("breeds", "name|hp\nrat|1\nbat|2", "encounters", "name\nden", "slots",
                            "encounter|breed\nden|rat\nden|bat", NULL));
  rename_row(sides.ours, "breeds", "rat", "mouse");
  rename_row(sides.ours, "breeds", "bat", "owl");
  ms_test_type(sides.ours, "breeds", "mouse", "hp", "8");
  ms_test_type(sides.ours, "breeds", "owl", "hp", "9");
  reorder(sides.ours, "slots", NULL);
  ms_test_type(sides.theirs, "slots", "#1", "level", "7");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "slots", "breed", "owl|mouse");
  ms_assert_texts(sides.ours, "slots", "level", "|7");
  assert_no_warning(&sides);
}

static void test_names_that_a_colleague_trades_move_no_edit(void) {
  g_auto(Sides) sides = part(ms_test_document("breeds", "name|hp|damage\nrat|1|1\nbat|2|2", NULL));
  ms_test_type(sides.theirs, "breeds", "#1", "exp", "5");
  rename_row(sides.theirs, "breeds", "#1", "x");
  rename_row(sides.theirs, "breeds", "#2", "rat");
  rename_row(sides.theirs, "breeds", "#1", "bat");
  come_back(&sides, IDS_KEPT);
  ms_assert_texts(sides.ours, "breeds", "hp", "1|2");
  ms_assert_texts(sides.ours, "breeds", "exp", "5|");
  ms_assert_holds(sides.report, "“rat” keeps its name");
}

/* More rows than are compared each with each, all renamed, changed and shuffled. */
static void test_a_long_table_is_recognised(void) {
  enum { ROWS = 600 };
  g_autoptr(GString) old = g_string_new("name|level|hp|exp|damage");
  g_autoptr(GString) new = g_string_new(old->str);
  for (int i = 1; i <= ROWS; i++) {
    g_string_append_printf(old, "\nold %d|%d|%d|%d|1", i, i, i, i);
    g_string_append_printf(new, "\n%d new|%d|%d|%d|2", i, i, i, i);
  }
  g_autoptr(MsDocument) before = ms_test_document("breeds", old->str, NULL);
  g_autoptr(MsDocument) after = ms_test_document("breeds", new->str, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  reorder(after, "breeds", random);
  g_autoptr(GPtrArray) pairs = ms_pair_tables(before, after);
  ms_pair_rows(pairs, false);
  for (MsRow row = 0; row < ROWS; row++)
    g_assert_cmpuint(((MsTablePair *)pairs->pdata[MS_TABLE_BREEDS])->rows->new_rows[row], ==, row);
}

enum { N_BREEDS = 12, N_SLOTS = 9, N_PARENTS = 4 };

/* Two sides make changes that do not clash, and each is made to `expected` too. */
typedef struct {
  GRand *random;
  MsDocument *side, *expected;
  bool is_theirs;
  guint serial;
  bool used[2][2][N_BREEDS]; /* by side, table and row: it has been changed or deleted */
} Dice;

static MsDocument *new_random_base(GRand *random) {
  g_autoptr(GString) breeds = g_string_new("name|parent|level|hp|damage|exp|defense");
  g_autoptr(GString) slots = g_string_new("encounter|breed|weight|level|count|distance|hp_scale");
  for (int i = 0; i < N_BREEDS; i++) {
    g_string_append_printf(breeds, "\nb%d|", i);
    if (i > 0)
      g_string_append_printf(breeds, "b%d", g_rand_int_range(random, 0, MIN(i, N_PARENTS)));
    g_string_append_printf(breeds, "|%d|%d|%d|%d|5", i + 1, i + 10, i % 3 + 1, i % 2 + 1);
  }
  for (int i = 0; i < N_SLOTS; i++)
    g_string_append_printf(slots, "\n%s|b%d|50|%d|%d|%d|2", i % 2 ? "den" : "bog",
                           g_rand_int_range(random, 0, N_PARENTS), i + 1, i + 2, i + 20);
  return ms_test_document("breeds", breeds->str, "encounters", "name|total\nden|=none\nbog|=none",
                          "slots", slots->str, NULL);
}

/* Types into both documents, or deletes the row if `column` is NULL. */
static void change(const Dice *dice, const char *table, MsRow row, const char *column,
                   const char *text) {
  for (int i = 0; i < 2; i++) {
    MsDocument *document = i ? dice->expected : dice->side;
    MsEdit *edit = ms_edit_begin(document, "");
    if (column)
      ms_edit_type(edit, ms_test_column(document, table, column), row, text);
    else
      ms_edit_delete_rows(edit, ms_document_find_table(document, table), &row, 1);
    g_assert_true(ms_edit_commit(edit, NULL));
  }
}

static void add_at_random(Dice *dice, bool is_slot, guint number) {
  MsRow parent = g_rand_int(dice->random) % N_PARENTS;
  guint position = g_rand_int(dice->random) % N_SLOTS;
  for (int i = 0; i < 2; i++) {
    MsDocument *document = i ? dice->expected : dice->side;
    const char *name = ms_row_name(ms_document_table(document, MS_TABLE_BREEDS), parent);
    g_autofree char *cells =
        is_slot ? g_strdup_printf("den|%s|%u|%u|%u", name, number, number, number)
                : g_strdup_printf("new%u|%s||%u|%u|%u", number, name, number, number, number);
    add_row(document, is_slot ? "slots" : "breeds", position, cells);
  }
}

static void change_at_random(Dice *dice) {
  enum { EDIT, RENAME, DELETE, ADD, SHUFFLE, N_ACTIONS };
  static const char *const columns[2][2] = {{"hp", "damage"}, {"weight", "hp_scale"}};
  bool is_slot = g_rand_boolean(dice->random);
  const char *table = is_slot ? "slots" : "breeds";
  MsRow row = g_rand_int(dice->random) % (is_slot ? N_SLOTS : N_BREEDS);
  int action = g_rand_int_range(dice->random, 0, N_ACTIONS);
  guint number = 100 + dice->serial++;
  g_autofree char *name = g_strdup_printf("%u renamed", number);
  g_autofree char *value = g_strdup_printf("%u", number);
  bool *used = &dice->used[dice->is_theirs][is_slot][row];
  bool is_shared = dice->used[!dice->is_theirs][is_slot][row];
  const MsTable *expected = ms_document_find_table(dice->expected, table);
  if (action == ADD) {
    add_at_random(dice, is_slot, number);
  } else if (action == SHUFFLE) {
    reorder(dice->side, table, dice->random);
  } else if (!*used && ms_row_exists(expected, row)) {
    *used = true;
    /* A breed that is gone from a workbook stays in the project. */
    if (action == DELETE && !is_shared && (is_slot || (row >= N_PARENTS && !dice->is_theirs)))
      change(dice, table, row, NULL, NULL);
    else if (action == RENAME && !is_slot && *ms_row_name(expected, row) == 'b')
      change(dice, table, row, "name", name);
    else
      change(dice, table, row, columns[is_slot][dice->is_theirs], value);
  }
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Every value of the breeds and slots, whatever the order of their rows. */
static char *dup_contents(MsDocument *document) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, true);
  for (int t = 0; t < 2; t++) {
    const MsTable *table = ms_document_table(document, t ? MS_TABLE_SLOTS : MS_TABLE_BREEDS);
    for (guint r = 0; r < ms_table_n_rows(table); r++) {
      GString *line = g_string_new(NULL);
      for (guint c = 0; c < ms_table_n_columns(table); c++)
        ms_value_append(ms_cell_value(ms_table_column(table, c), ms_table_row(table, r)),
                        g_string_append_c(line, '|'));
      g_ptr_array_add(lines, g_string_free(line, false));
    }
  }
  g_ptr_array_sort(lines, compare_lines);
  return g_strjoinv("\n", (char **)lines->pdata);
}

static void test_random_changes_all_survive(void) {
  for (guint32 seed = 0; seed < 150; seed++) {
    g_test_message("seed %u", seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_auto(Sides) sides = part(new_random_base(random));
    g_autoptr(MsDocument) expected = ms_document_copy(sides.base);
    sides.references_stay = seed % 2;
    Dice dice = {random, .expected = expected};
    for (guint i = 0; i < 4 + seed % 40; i++) {
      dice.is_theirs = g_rand_boolean(random);
      dice.side = dice.is_theirs ? sides.theirs : sides.ours;
      change_at_random(&dice);
    }
    g_autofree char *contents = dup_contents(expected);
    g_autoptr(MsDocument) merged = merge(&sides, 0);
    ms_assert_dup(dup_contents(merged), contents);
    come_back(&sides, seed % N_ID_FATES);
    ms_assert_dup(dup_contents(sides.ours), contents);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/identity/deleted-slot", test_a_deleted_slot_beside_a_changed_one);
  g_test_add_func("/identity/slots-changed-and-sorted", test_slots_changed_and_sorted);
  g_test_add_func("/identity/renames-on-both-sides", test_renames_on_both_sides_of_a_workbook);
  g_test_add_func("/identity/copied-row", test_a_copied_row_is_new);
  g_test_add_func("/identity/new-rows-inherit", test_their_new_rows_inherit);
  g_test_add_func("/identity/renamed-owner", test_a_renamed_owner_keeps_its_rows);
  g_test_add_func("/identity/ids-tell-what-content-cannot", test_ids_tell_what_content_cannot);
  g_test_add_func("/identity/a-guess-is-named", test_a_guess_is_named);
  g_test_add_func("/identity/changed-slot-stays", test_a_deleted_slot_that_we_changed_stays);
  g_test_add_func("/identity/emptied-table", test_an_emptied_table_stays_empty);
  g_test_add_func("/identity/names-that-clash", test_names_that_clash);
  g_test_add_func("/identity/reordered-steps", test_reordered_steps_are_mentioned);
  g_test_add_func("/identity/renamed-family", test_a_renamed_family_merges);
  g_test_add_func("/identity/renumbered-twins", test_renumbered_twins_follow_their_parents);
  g_test_add_func("/identity/renames-across-tables", test_renames_across_tables);
  g_test_add_func("/identity/following-is-no-change", test_following_a_rename_is_no_change);
  g_test_add_func("/identity/children-vouch", test_children_vouch_for_a_changed_parent);
  g_test_add_func("/identity/former-names", test_both_sides_former_names_are_kept);
  g_test_add_func("/identity/another-family", test_another_family_is_no_rename);
  g_test_add_func("/identity/repeated-name", test_a_repeated_name_goes_by_its_cells);
  g_test_add_func("/identity/equal-slots", test_one_of_two_equal_slots_is_changed);
  g_test_add_func("/identity/slots-follow-a-noted-rename", test_slots_follow_a_noted_rename);
  g_test_add_func("/identity/traded-names", test_names_that_a_colleague_trades_move_no_edit);
  g_test_add_func("/identity/long-table", test_a_long_table_is_recognised);
  g_test_add_func("/identity/random-changes", test_random_changes_all_survive);
  return g_test_run();
}
