//! The macro that joins a solution to the reader.

/// Declares what LeetCode declares (`Solution`, `ListNode` and `TreeNode`), and a function
/// `driver::solve` that answers each case of the input.
///
/// For a function, name its parameters and give the expression whose value is the answer. For a
/// class, list its constructor and its methods; `as "name"` gives a method another name in the input.
///
/// ```
/// impl Solution {
///     pub fn total(nums: Vec<i32>, extra: i32) -> i32 {
///         nums.iter().sum::<i32>() + extra
///     }
/// }
///
/// judgekit::leetcode_driver! { |nums, extra| Solution::total(nums, extra) }
///
/// fn main() {
///     let output = judgekit::kit::leetcode::output_of(driver::solve, "nums = [1,2], extra = 4");
///     assert_eq!(output, "7\n");
/// }
/// ```
#[macro_export]
macro_rules! leetcode_driver {
    (|$($name:ident),+| $answer:expr) => {
        $crate::leetcode_driver! { @declare |case| {
            $(let mut $name = case.argument(stringify!($name))?;)+
            case.expect_end()?;
            Ok($crate::kit::leetcode::text(&$answer))
        } }
    };

    ($class:ident::new($($first:ident),*) $(, $method:ident($($name:ident),*) $(as $alias:literal)?)* $(,)?) => {
        $crate::leetcode_driver! { @declare |case| case.calls(
            |call| {
                if !call.is(stringify!($class)) {
                    return Err(call.unknown(stringify!($class)));
                }
                let mut arguments = call.arguments(&[$(stringify!($first)),*])?;
                Ok($class::new($(arguments.take(stringify!($first))?),*))
            },
            |object, call| {
                $(if call.is(stringify!($method)) $(|| call.is($alias))? {
                    let mut arguments = call.arguments(&[$(stringify!($name)),*])?;
                    let result = $class::$method(object $(, arguments.take(stringify!($name))?)*);
                    return Ok($crate::kit::leetcode::text(&result));
                })*
                Err(call.unknown(concat!("one of", $(" `", stringify!($method), "`"),*)))
            },
        ) }
    };

    (@declare $answer:expr) => {
        // A glob gives way to what the solution declares itself, such as a class named `Solution`.
        #[allow(unused_imports)]
        use self::declared_by_leetcode::*;

        #[allow(dead_code)]
        pub mod declared_by_leetcode {
            use std::{cell::RefCell, rc::Rc};

            pub struct Solution;

            #[derive(PartialEq, Eq, Clone, Debug)]
            pub struct ListNode {
                pub val: i32,
                pub next: Option<Box<ListNode>>,
            }

            #[derive(PartialEq, Eq, Debug)]
            pub struct TreeNode {
                pub val: i32,
                pub left: Option<Rc<RefCell<TreeNode>>>,
                pub right: Option<Rc<RefCell<TreeNode>>>,
            }

            impl ListNode {
                pub fn new(val: i32) -> Self {
                    Self { val, next: None }
                }
            }

            impl TreeNode {
                pub fn new(val: i32) -> Self {
                    Self { val, left: None, right: None }
                }
            }

            impl $crate::kit::leetcode::List for ListNode {
                fn link(val: i32, next: Option<Box<Self>>) -> Self {
                    Self { val, next }
                }

                fn value(&self) -> i32 {
                    self.val
                }

                fn rest(&self) -> Option<&Self> {
                    self.next.as_deref()
                }
            }

            impl $crate::kit::leetcode::Tree for TreeNode {
                fn leaf(val: i32) -> Self {
                    Self::new(val)
                }

                fn value(&self) -> i32 {
                    self.val
                }

                fn children(&mut self) -> [&mut Option<Rc<RefCell<Self>>>; 2] {
                    [&mut self.left, &mut self.right]
                }
            }
        }

        #[allow(unused, non_snake_case)]
        pub mod driver {
            use super::*;

            pub fn solve(input: &mut $crate::Scanner, output: &mut $crate::Output) -> $crate::Result<()> {
                $crate::kit::leetcode::each_case(input, output, $answer)
            }
        }
    };
}
