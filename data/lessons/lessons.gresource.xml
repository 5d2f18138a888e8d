<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chalknet/Chalknet/lessons">
    <file>01-perceptron.lesson</file>
    <file>02-adaline.lesson</file>
    <file>03-learning-rate.lesson</file>
    <file>04-madaline.lesson</file>
    <file>05-backpropagation.lesson</file>
    <file>06-hidden-neurons.lesson</file>
    <file>07-overfitting.lesson</file>
    <file>08-gmdh.lesson</file>
    <file>09-gmdh-formula.lesson</file>
    <file>10-comparison.lesson</file>
    <file>11-hopfield.lesson</file>
    <file>12-hamming.lesson</file>
    <file>13-tracing.lesson</file>
    <file>14-challenges.lesson</file>
    <file>15-luck.lesson</file>
  </gresource>
</gresources>
