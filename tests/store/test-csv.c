#include "exchange/csv-reader.h"
#include "exchange/csv-writer.h"
#include "store/support.h"

/* Each record as "line:start-end:field|field", or the error. */
static char *dup_records(const char *text, char separator) {
  g_autoptr(MsCsvReader) reader = ms_csv_reader_new(text, strlen(text), separator);
  g_autoptr(GError) error = NULL;
  GString *out = g_string_new(NULL);
  for (const MsCsvRecord *record; (record = ms_csv_reader_next(reader, &error));) {
    g_string_append_printf(out, "[%u:%zu-%zu", record->line, record->start, record->end);
    for (guint i = 0; i < record->n_fields; i++)
      g_string_append_printf(out, "|%s", record->fields[i].text);
    g_string_append_c(out, ']');
  }
  return g_string_free(g_string_append(out, error ? error->message : ""), FALSE);
}

static void test_records(void) {
  ms_assert_dup(dup_records("a,b\r\n\n\"x\ny\", z \rlast,", ','),
                "[1:0-3|a|b][2:5-5][3:6-15|x\ny| z ][5:16-21|last|]");
  ms_assert_dup(dup_records(MS_BYTE_ORDER_MARK "\"a\";b,c\n", ';'), "[1:3-10|a|b,c]");
  ms_assert_dup(dup_records("", ','), "");
}

static void test_quotes(void) {
  ms_assert_dup(dup_records("5\" sword,\"a\"\"b\"\nnext", ','),
                "[1:0-15|5\" sword|a\"b][2:16-20|next]");
  ms_assert_dup(
      dup_records("a\n\"a\"b\nc", ','),
      "[1:0-1|a]line 2: Text follows a closing quote. A quote inside quotes is written twice.");
  ms_assert_dup(dup_records("a\n\"open\nb\nc\n", ','), "[1:0-1|a]line 2: A quote is never closed.");
}

/* A line without a quote takes a shorter way, which must end where libcsv's does. */
static void test_plain_lines_agree_with_quoted(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 5000; i++) {
    char separator = i % 2 ? ',' : '\t';
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_c(text, separator);
    for (int n = g_rand_int_range(random, 0, 8); n > 0; n--)
      g_string_append_c(text, "ab ,\t"[g_rand_int_range(random, 0, 5)]);
    g_autofree char *both = g_strdup_printf("x%s\r\n\"x\"%s", text->str, text->str);
    g_autoptr(MsCsvReader) reader = ms_csv_reader_new(both, strlen(both), separator);
    if (i % 4 < 2)
      ms_csv_reader_trim(reader);
    const MsCsvRecord *record = ms_csv_reader_next(reader, NULL);
    g_autoptr(GPtrArray) plain = g_ptr_array_new_with_free_func(g_free);
    for (guint f = 0; f < record->n_fields; f++)
      g_ptr_array_add(plain, g_strdup(record->fields[f].text));
    record = ms_csv_reader_next(reader, NULL);
    g_assert_cmpuint(record->n_fields, ==, plain->len);
    for (guint f = 0; f < record->n_fields; f++)
      g_assert_cmpstr(record->fields[f].text, ==, plain->pdata[f]);
  }
}

static void test_too_wide(void) {
  g_autofree char *commas = g_strnfill(2000, ',');
  g_autofree char *filled = g_strconcat(commas, "x", NULL);
  ms_assert_dup(dup_records(filled, ','), "line 1: A table holds at most 1,024 columns.");
  g_autofree char *blank = dup_records(commas, ',');
  g_assert_true(g_str_has_suffix(blank, "|]"));
}

static void test_guards(void) {
  static const char *const CASES[][2] = {
      {"=1+1", "'=1+1"}, {"-5", "-5"},        {"-5..2", "'-5..2"},   {"@a", "'@a"},
      {"'tis", "''tis"}, {"a=b", "a=b"},      {"+a,b", "\"'+a,b\""}, {"\rx", "\"'\rx\""},
      {"\tx", "'\tx"},   {"a\"", "\"a\"\"\""}};
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GString) out = g_string_new(NULL);
    ms_csv_append_guarded(out, CASES[i][0], ',');
    g_assert_cmpstr(out->str, ==, CASES[i][1]);
  }
  g_assert_cmpstr(ms_csv_unguard((MsCsvField){"'tis", 4}).text, ==, "'tis");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/csv/records", test_records);
  g_test_add_func("/csv/quotes", test_quotes);
  g_test_add_func("/csv/plain-lines-agree-with-quoted", test_plain_lines_agree_with_quoted);
  g_test_add_func("/csv/too-wide", test_too_wide);
  g_test_add_func("/csv/guards", test_guards);
  return g_test_run();
}
