Feature: The sale
  Scenario: A discount
    Then 10 percent off leaves 90
  Scenario: A discount
    Then 0 percent off leaves 100
  Scenario: A discount
    Then 20 percent off leaves 80
  Scenario Outline: Rows
    Then <off> percent off leaves <left>
    Examples:
      | off | left |
      | 0   | 100  |
      | 5   | 95   |
