#include "model/json.h"
#include "core/errors.h"

#include <math.h>

static cJSON *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return json_parse (bytes, "a.json", error);
}

static void
test_layout (void)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  json_add_text (json, "na\"me", "a\nž");
  json_add_number (cJSON_AddObjectToObject (json, "small"), "nothing", NAN);
  json_add_matrix (json, "weights", (double[]){ 1, 0.1 + 0.2, -3, 1e-9 }, 2, 2);

  g_autoptr (GString) text = json_print (json);
  g_assert_cmpstr (text->str, ==,
                   "{\n"
                   "  \"na\\\"me\": \"a\\nž\",\n"
                   "  \"small\": {\"nothing\": null},\n"
                   "  \"weights\": [\n"
                   "    [1, 0.30000000000000004],\n"
                   "    [-3, 1e-09]\n"
                   "  ]\n"
                   "}\n");
}

static void
test_first_fault (void)
{
  g_autoptr (cJSON) json = parse ("{\"a\": {\"rows\": [[1, 2], [3, null]]}, \"count\": 4}", NULL);
  g_auto (JsonReader) reader = { .root = json, .name = "a.json" };
  g_autoptr (GError) error = NULL;
  double values[4];

  g_assert_cmpuint (json_get_size (&reader, json, "count", 0, 4), ==, 4);
  g_assert_false (json_get_matrix (&reader, json_get_object (&reader, json, "a"), "rows", values, 2, 2));
  g_assert_cmpuint (json_get_size (&reader, json, "count", 0, 4), ==, 0);
  g_assert_null (json_get_text (&reader, json, "absent"));

  g_assert_false (json_reader_finish (&reader, &error));
  g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_DATA);
  g_assert_cmpstr (error->message, ==, "a.json, field a.rows[1][1]: A finite number is expected here.");
}

static void
test_brackets_in_text (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (cJSON) json = parse ("{\"a\": \"[[{\\\" \\\\u0000 \\\\\"}\r\n", &error);

  g_assert_no_error (error);
  g_assert_cmpstr (json->child->valuestring, ==, "[[{\" \\u0000 \\");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/prints-a-row-on-a-line", test_layout);
  g_test_add_func ("/json/keeps-the-first-fault-with-its-path", test_first_fault);
  g_test_add_func ("/json/brackets-and-escapes-in-text-are-text", test_brackets_in_text);
  return g_test_run ();
}
