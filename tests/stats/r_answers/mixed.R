# Generates ratings, fits them with lme4 and ordinal, and writes both to mixed.json beside this script:
#   Rscript tests/stats/r_answers/mixed.R
library(jsonlite)
library(lme4)
library(ordinal)
set.seed(1)

ratings <- function(items, systems, raters, each, rater_sd = 0.8) {
  outputs <- expand.grid(system = seq_len(systems), item = seq_len(items))
  outputs$quality <- 0.5 * outputs$system + rnorm(items)[outputs$item] + rnorm(nrow(outputs), sd = 0.8)
  rows <- outputs[rep(seq_len(nrow(outputs)), each = each), ]
  rows$rater <- as.vector(replicate(nrow(outputs), sample(raters, each)))
  rows$latent <- rows$quality + rnorm(raters, sd = rater_sd)[rows$rater] + rlogis(nrow(rows))
  rows[runif(nrow(rows)) > 0.1, ]
}

answer <- function(rows, score, ordinal, random = "(1 | item) + (1 | output) + (1 | rater)") {
  data <- data.frame(
    system = factor(rows$system), item = factor(rows$item), rater = factor(rows$rater),
    output = factor(paste(rows$item, rows$system)), score = if (ordinal) ordered(score) else score
  )
  formula <- as.formula(paste("score ~ system +", random))
  fit <- if (ordinal) clmm(formula, data) else lmer(formula, data, REML = FALSE)
  table <- coef(summary(fit))
  table <- table[startsWith(rownames(table), "system"), , drop = FALSE]
  deviations <- lapply(VarCorr(fit), function(variance) sqrt(variance[1]))
  if (!ordinal) deviations$residual <- sigma(fit)
  list(
    ordinal = ordinal, score = score, system = as.integer(data$system) - 1, item = as.integer(data$item) - 1,
    rater = as.integer(data$rater) - 1, against_first = unname(table[, 1]), errors = unname(table[, 2]),
    deviations = deviations
  )
}

panel <- ratings(40, 4, 8, 3)
crowd <- ratings(50, 3, 90, 4)
once <- ratings(120, 3, 6, 1)
alike <- ratings(30, 3, 5, 3, rater_sd = 0)
two_way <- "(1 | item) + (1 | rater)"
cases <- list(
  slider = answer(panel, round(40 + 7 * panel$latent), FALSE),
  likert = answer(panel, findInterval(panel$latent, c(-1, 0.5, 1.5, 3)) + 1, TRUE),
  yes_or_no = answer(panel, as.integer(panel$latent > 1), TRUE),
  crowd_slider = answer(crowd, round(40 + 7 * crowd$latent), FALSE),
  crowd_likert = answer(crowd, findInterval(crowd$latent, c(-1, 1, 2.5)) + 1, TRUE),
  rated_once_slider = answer(once, round(40 + 7 * once$latent), FALSE, two_way),
  rated_once_likert = answer(once, findInterval(once$latent, c(-1, 1, 2.5)) + 1, TRUE, two_way),
  raters_alike = answer(alike, round(40 + 7 * alike$latent), FALSE)
)
versions <- sapply(c("lme4", "ordinal"), function(name) as.character(packageVersion(name)), simplify = FALSE)
here <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
write_json(list(versions = versions, cases = cases), file.path(here, "mixed.json"), auto_unbox = TRUE, digits = 5)
