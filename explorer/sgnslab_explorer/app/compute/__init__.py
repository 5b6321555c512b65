"""The slow work behind the pages, written as stages that visitors share."""
