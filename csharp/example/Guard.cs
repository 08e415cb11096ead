// A guard plans a round of its posts, a slice in each frame, with distances that the game computes.

using System;
using Skua;

static class Guard
{
    const string Patrol = @"
        (define (domain patrol)
          (:types post)
          (:predicates (at ?p - post) (checked ?p - post))
          (:functions (distance ?from ?to - post) (walked))
          (:action walk
            :parameters (?from ?to - post)
            :precondition (at ?from)
            :effect (and (not (at ?from)) (at ?to) (checked ?to) (increase (walked) (distance ?from ?to)))))";

    sealed class Post
    {
        public string Name;
        public double X;
    }

    static void Main()
    {
        Post[] posts = { new Post { Name = "gate", X = 0 }, new Post { Name = "tower", X = 9 }, new Post { Name = "café", X = 4 } };
        using (var domain = new Domain(Patrol))
        using (var world = new World(domain))
        {
            foreach (Post post in posts) world.Add(post, post.Name, "post");
            world.Define("distance", ends => Math.Abs(((Post)ends[0]).X - ((Post)ends[1]).X));
            world.Set("at", posts[0]);
            world.Assign("walked", 0);
            world.Goal("checked", posts[1]);
            world.Goal("checked", posts[2]);
            world.Minimize("(walked)");

            using (Planning planning = world.PlanInSlices(new PlanOptions { Optimal = true }))
            {
                while (!planning.Advance(0.002)) { /* The game draws a frame. */ }
                Plan plan = planning.Get();
                foreach (Step step in plan.Steps) Console.WriteLine($"{step.Action} to {((Post)step.Arguments[1]).Name}");
                Console.WriteLine($"{plan.Outcome}, walking {plan.Metric}");
            }
        }
    }
}
