#include "formula/value.h"

#include <string.h>

static void check_text(MsValue value, const char *expected) {
  g_autofree char *text = ms_value_dup_text(value);
  g_assert_cmpstr(text, ==, expected);
}

static void test_numbers(void) {
  check_text(MS_INT(0), "0");
  check_text(MS_INT(G_MININT64), "-9223372036854775808");
  check_text(MS_NUMBER(-10), "-10");
  check_text(MS_NUMBER(2.5), "2.5");
}

static void check_roll(const char *typed, const char *written, double mean) {
  MsRoll roll;
  g_assert_true(ms_roll_parse(typed, &roll));
  check_text((MsValue){.kind = MS_VALUE_ROLL, .roll = &roll}, written);
  g_assert_cmpfloat(ms_roll_mean(&roll), ==, mean);
}

static void test_rolls(void) {
  check_roll("-2", "-2", -2);
  check_roll("3 ~ 7", "3..7", 5);
  check_roll("-4..-1", "-4..-1", -2.5);
  check_roll("2D6 + 1", "2d6+1", 8);
  check_roll("1d3-1", "1d3-1", 1);
  check_roll("d20", "1d20", 10.5);
  check_roll("1d6", "1d6", 3.5);
  check_roll("1..6", "1..6", 3.5);
  static const char *const bad[] = {"",    "7..3", "1.5",    "1..",   "0d6",
                                    "2d0", "2d6+", "1001d6", "2d6 x", "9d9007199254740992"};
  MsRoll roll;
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(ms_roll_parse(bad[i], &roll));
}

static void check_band(const char *typed, const char *written) {
  MsBand band;
  g_assert_true(ms_band_parse(typed, &band));
  check_text((MsValue){.kind = MS_VALUE_BAND, .band = &band}, written);
}

static void test_bands(void) {
  check_band("85..100", "85..100");
  check_band("2.5 ～ 4", "2.5..4");
  check_band("-3", "-3..-3");
  MsBand band;
  g_assert_false(ms_band_parse("4..2", &band));
  g_assert_false(ms_band_parse("..2", &band));
}

static void check_color(const char *typed, const char *written) {
  MsValue color = {.kind = MS_VALUE_COLOR};
  g_assert_true(ms_color_parse(typed, &color.rgb));
  check_text(color, written);
}

static void test_colors(void) {
  check_color("#FF8000", "#ff8000");
  check_color("#f80", "#ff8800");
  check_color("Orange", "#ffa500");
  check_color("green", "#008000");
  check_color("yellowgreen", "#9acd32");
  guint32 rgb;
  g_assert_false(ms_color_parse("#ff80", &rgb));
  g_assert_false(ms_color_parse("blurple", &rgb));
}

static void test_pool_keeps_its_pieces(void) {
  g_autoptr(MsPool) pool = ms_pool_new();
  g_autofree char *filler = g_strnfill(5000, 'x');
  for (int round = 0; round < 2; round++) {
    const char *pieces[100];
    for (gsize i = 0; i < G_N_ELEMENTS(pieces); i++) {
      pieces[i] = ms_pool_copy_text(pool, filler, i * 49);
      g_assert_cmpuint((guintptr)ms_pool_alloc(pool, 3) % sizeof(double), ==, 0);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(pieces); i++)
      g_assert_cmpuint(strlen(pieces[i]), ==, i * 49);
    ms_pool_reset(pool);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/value/numbers", test_numbers);
  g_test_add_func("/value/rolls", test_rolls);
  g_test_add_func("/value/bands", test_bands);
  g_test_add_func("/value/colors", test_colors);
  g_test_add_func("/value/pool-keeps-its-pieces", test_pool_keeps_its_pieces);
  return g_test_run();
}
