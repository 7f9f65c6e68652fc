package dev.rollforward.standin.maxcompute.server;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.types.DataTypes;

/**
 * Refuses queries that Spark would run but MaxCompute would not, as far as the resolved plan shows.
 */
record QueryRules(Hints hints) {
  private static final int MAX_UNION_INPUTS = 256;

  void check(LogicalPlan plan) {
    check(plan, false);
  }

  private void check(LogicalPlan node, boolean limited) {
    if (node instanceof Sort sort && sort.global() && !limited) {
      throw Refusal.semantic("ORDER BY must be used with a LIMIT clause");
    }
    if (node instanceof Join join) {
      checkJoin(join);
    }
    if (unionInputs(node) > MAX_UNION_INPUTS) {
      throw Refusal.semantic("UNION ALL has at most 256 inputs");
    }
    Scala.list(node.expressions()).forEach(QueryRules::checkExtremes);
    Scala.list(node.subqueries()).forEach(this::check);
    boolean childIsLimited = node instanceof LocalLimit || (limited && node instanceof Project);
    Scala.list(node.children()).forEach(child -> check(child, childIsLimited));
  }

  private void checkJoin(Join join) {
    List<Expression> conditions =
        join.condition().isDefined() ? conjuncts(join.condition().get()) : List.of();
    AttributeSet left = join.left().outputSet();
    AttributeSet right = join.right().outputSet();
    List<Expression> acrossSides =
        conditions.stream().filter(term -> !within(term, left) && !within(term, right)).toList();
    for (Expression term : acrossSides) {
      if (!(term instanceof EqualTo equal
          && ((within(equal.left(), left) && within(equal.right(), right))
              || (within(equal.left(), right) && within(equal.right(), left))))) {
        throw Refusal.semantic(
            "expect equality expression (i.e., only use '=' and 'AND') for join condition without"
                + " mapjoin hint, but get: "
                + term.sql());
      }
    }
    if (acrossSides.isEmpty() && !hints.allowCrossJoin()) {
      throw Refusal.invalid("ODPS-0130252:Cartesian product is not allowed without mapjoin");
    }
  }

  private static void checkExtremes(Expression expression) {
    if ((expression instanceof Max || expression instanceof Min)
        && Set.of(DataTypes.BooleanType, DataTypes.BinaryType).contains(expression.dataType())) {
      throw Refusal.semantic("MAX and MIN do not take " + expression.dataType().sql());
    }
    Scala.list(expression.children()).forEach(QueryRules::checkExtremes);
  }

  private static int unionInputs(LogicalPlan node) {
    return node instanceof Union
        ? Scala.list(node.children()).stream().mapToInt(QueryRules::unionInputs).sum()
        : 1;
  }

  private static boolean within(Expression expression, AttributeSet side) {
    return expression.references().subsetOf(side);
  }

  private static List<Expression> conjuncts(Expression condition) {
    return condition instanceof And and
        ? Stream.concat(conjuncts(and.left()).stream(), conjuncts(and.right()).stream()).toList()
        : List.of(condition);
  }
}
