#include "numeric/least-squares.h"

#include "core/random.h"

/* y = 2x + 1 at x = 1, 2, 3. About their means, Σx² = 2 and Σxy = 4; about 0, they are 14 and 34. */
static void
test_ridge_spares_the_bias (void)
{
  LeastSquares problem = { 3, 1, 1, (const double[]){ 1, 2, 3 }, 1, (const double[]){ 3, 5, 7 }, .ridge = 2 };
  double slope, bias;

  g_assert_true (least_squares_fit (&problem, &slope, &bias, NULL));
  g_assert_cmpfloat_with_epsilon (slope, 4.0 / (2 + 2), 1e-14);
  g_assert_cmpfloat_with_epsilon (bias, 5 - 1 * 2, 1e-14);
  g_assert_true (least_squares_fit (&problem, &slope, NULL, NULL));
  g_assert_cmpfloat_with_epsilon (slope, 34.0 / (14 + 2), 1e-14);
}

/* At the least of Σ e² + λ Σ c², each term has Σ e x = λ c. Term 7 repeats two others, and term 9 is 0. */
static void
test_errors_are_orthogonal_to_the_terms (void)
{
  enum
  {
    ROWS = 70,
    TERMS = 21,
    TARGETS = 3
  };
  double terms[ROWS][TERMS], targets[ROWS][TARGETS], coefficients[TARGETS][TERMS];
  Random random = random_new (1, RANDOM_GENERATED_DATA, 0);

  for (size_t row = 0; row < ROWS; row++)
    {
      for (size_t i = 0; i < TERMS; i++)
        terms[row][i] = random_normal (&random);
      terms[row][7] = terms[row][2] - terms[row][5];
      terms[row][9] = 0;
      for (size_t k = 0; k < TARGETS; k++)
        targets[row][k] = random_normal (&random);
    }
  for (int ridge = 0; ridge <= 3; ridge += 3)
    {
      LeastSquares problem = { ROWS, TERMS, TARGETS, (double *) terms, TERMS, (double *) targets, ridge };

      g_assert_true (least_squares_fit (&problem, (double *) coefficients, NULL, NULL));
      for (size_t k = 0; k < TARGETS; k++)
        {
          double sums[TERMS] = { 0 };

          for (size_t row = 0; row < ROWS; row++)
            {
              double error = targets[row][k];

              for (size_t i = 0; i < TERMS; i++)
                error -= coefficients[k][i] * terms[row][i];
              for (size_t i = 0; i < TERMS; i++)
                sums[i] += error * terms[row][i];
            }
          for (size_t i = 0; i < TERMS; i++)
            g_assert_cmpfloat_with_epsilon (sums[i], ridge * coefficients[k][i], 1e-10);
          g_assert_cmpint (coefficients[k][7] == 0, ==, ridge == 0);
          g_assert_cmpfloat (coefficients[k][9], ==, 0);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/least-squares/ridge-spares-the-bias", test_ridge_spares_the_bias);
  g_test_add_func ("/least-squares/errors-are-orthogonal-to-the-terms", test_errors_are_orthogonal_to_the_terms);
  return g_test_run ();
}
