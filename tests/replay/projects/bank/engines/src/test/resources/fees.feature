Feature: Fees

  Scenario: A fee is added
    Then 1 costs 2

  Scenario Outline: Amounts
    Then <amount> costs <total>

    Examples:
      | amount | total |
      | 5      | 4     |
      | 7      | 8     |
