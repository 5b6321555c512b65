"""One meaning for each colour, in every view and figure."""

# Okabe and Ito's palette, whose colours stay apart under every common form of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#8A919E"
SLATE = "#46536B"  # carries white text, and shows on a light or a dark page
BLANK = "#C4C8CF"  # where there is no value
CATEGORIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, "#7A5C00", "#6F4AB0")

# Blue is real pairs and their share, orange is negatives and weight, red is what the user chose.
RESPONSE_SCALE = ["#F4F7FB", "#A9CFEA", "#4D9FD3", "#1268AE", "#0B3C7A", "#061C40"]
WEIGHT_SCALE = ["#FFFBEF", "#FEE5A0", "#FBB042", "#DD6B10", "#99340A", "#4A1604"]
COUNT_SCALE = ["#F3FAF6", "#B4E2CD", "#52B996", "#0C8763", "#03452F"]
# Viridis, less its palest end, which would not show as a dot on white.
VALUE_SCALE = ["#440154", "#443983", "#31688E", "#21918C", "#35B779", "#90D743", "#ECD91B"]
SIGNED_SCALE = ["#3F1A66", "#8160B5", "#C9BBE3", "#F7F7F7", "#A9CFEA", "#2F84C4", "#0B3C7A"]
