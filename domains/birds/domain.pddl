; Angry Birds, for one shot or several. Lengths are in world units with y up, and times in seconds.
;
; The only choice is when to let go: a process raises the angle of the slingshot, and the time of release picks
; the shot. A bird is a point, and every other object is a box that is grown by the bird's radius. Blocks do not
; move in this model: a block is either in place or gone, and what rested on it goes too. Events that are
; enabled together fire in the order in which they are written here. It keeps to the part of PDDL+ that
; ENHSP also reads, so the two planners can be compared on it.
(define (domain birds)
  (:requirements :adl :fluents :time)
  (:types
    thing - object
    bird boxed - thing
    pig block platform - boxed
    tnt - block)

  (:predicates
    (follows ?next - bird ?b - bird)
    (loaded ?b - bird)
    (flying ?b - bird)
    (colliding ?b - bird)
    (down ?b - bird)                    ; It has stopped, and is about to be cleared away.
    (cleared ?b - bird)
    (armed ?b - bird)                   ; It explodes where it first touches something.
    (rests-on ?upper - boxed ?lower - block)    ; And would fall without it.
    (overhangs ?k - block ?p - pig)
    (struck ?k - block)                 ; Hit squarely by the bird, a moment ago.
    (broken ?k - block)
    (gone ?k - block)                   ; Broken, knocked away or fallen.
    (exploded ?t - tnt)
    (dead ?p - pig)
    (pig-killed))

  (:functions
    (x ?b - bird) (y ?b - bird) (vx ?b - bird) (vy ?b - bird) (bounces ?b - bird)
    (radius ?b - bird) (gravity ?b - bird) (bounciness ?b - bird)
    (left ?o - boxed) (right ?o - boxed) (bottom ?o - boxed) (top ?o - boxed)
    (life ?o - boxed)
    (mass ?o - thing)
    (stability ?k - block)              ; The momentum that knocks it away.
    (damage-factor ?b - bird ?k - block)
    (blast-radius ?o - thing)
    (angle) (lowest-angle) (highest-angle) (aim-rate)    ; In degrees.
    (pivot-x) (pivot-y) (pull) (launch-speed) (game-step) (ground) (far-edge)
    (harm))                             ; Pigs killed, each counted by how surely it dies, and a little for blocks.

  (:process raise-angle
    :parameters (?b - bird)
    :precondition (and (loaded ?b) (< (angle) (highest-angle)))
    :effect (increase (angle) (* #t (aim-rate))))

  ; The game applies gravity before it moves a body, which costs half a step's worth of upward speed.
  (:action release
    :parameters (?b - bird)
    :precondition (loaded ?b)
    :effect (and
      (not (loaded ?b))
      (flying ?b)
      (assign (x ?b) (- (pivot-x) (* (pull) (cos (* (angle) 0.017453292519943)))))
      (assign (y ?b) (- (pivot-y) (* (pull) (sin (* (angle) 0.017453292519943)))))
      (assign (vx ?b) (* (launch-speed) (cos (* (angle) 0.017453292519943))))
      (assign (vy ?b) (- (* (launch-speed) (sin (* (angle) 0.017453292519943)))
                         (* (gravity ?b) (/ (game-step) 2))))
      (assign (angle) (lowest-angle))))

  (:process fly
    :parameters (?b - bird)
    :precondition (flying ?b)
    :effect (and
      (increase (x ?b) (* #t (vx ?b)))
      (increase (y ?b) (* #t (vy ?b)))
      (decrease (vy ?b) (* #t (gravity ?b)))))

  ; Friction turns a third of the forward speed into spin.
  (:event hit-ground
    :parameters (?b - bird)
    :precondition (and (flying ?b) (<= (y ?b) (+ (ground) (radius ?b))) (< (vy ?b) 0))
    :effect (and
      (assign (vy ?b) (* (- 0 (bounciness ?b)) (vy ?b)))
      (assign (vx ?b) (* 0.7 (vx ?b)))
      (increase (bounces ?b) 1)
      (when (or (armed ?b) (>= (bounces ?b) 2)) (and (not (flying ?b)) (down ?b)))))

  (:event hit-platform
    :parameters (?b - bird ?f - platform)
    :precondition (and
      (flying ?b)
      (>= (x ?b) (- (left ?f) (radius ?b))) (<= (x ?b) (+ (right ?f) (radius ?b)))
      (>= (y ?b) (- (bottom ?f) (radius ?b))) (<= (y ?b) (+ (top ?f) (radius ?b))))
    :effect (and (not (flying ?b)) (down ?b)))

  ; A pig's box is grown by only half the radius, so that a small error still gives a hit.
  (:event hit-pig
    :parameters (?b - bird ?p - pig)
    :precondition (and
      (flying ?b) (not (dead ?p))
      (>= (x ?b) (- (left ?p) (/ (radius ?b) 2))) (<= (x ?b) (+ (right ?p) (/ (radius ?b) 2)))
      (>= (y ?b) (- (bottom ?p) (/ (radius ?b) 2))) (<= (y ?b) (+ (top ?p) (/ (radius ?b) 2)))
      (>= (^ (+ (^ (vx ?b) 2) (^ (vy ?b) 2)) 0.5) (life ?p)))
    :effect (and
      (dead ?p) (pig-killed) (increase (harm) 1)
      (assign (vx ?b) (* 0.5 (vx ?b))) (assign (vy ?b) (* 0.5 (vy ?b)))
      (when (armed ?b) (and (not (flying ?b)) (down ?b)))))

  ; The corners of a grown box are not really there, so a hit on one stops the bird and counts for nothing.
  (:event hit-block
    :parameters (?b - bird ?k - block)
    :precondition (and
      (flying ?b) (not (gone ?k))
      (>= (x ?b) (- (left ?k) (radius ?b))) (<= (x ?b) (+ (right ?k) (radius ?b)))
      (>= (y ?b) (- (bottom ?k) (radius ?b))) (<= (y ?b) (+ (top ?k) (radius ?b))))
    :effect (and
      (not (flying ?b)) (colliding ?b)
      (when (or (and (>= (x ?b) (- (left ?k) (/ (radius ?b) 2))) (<= (x ?b) (+ (right ?k) (/ (radius ?b) 2))))
                (and (>= (y ?b) (- (bottom ?k) (/ (radius ?b) 2))) (<= (y ?b) (+ (top ?k) (/ (radius ?b) 2)))))
        (struck ?k))))

  ; A hard enough hit breaks the block, and the bird flies on with its share of the momentum.
  (:event break-block
    :parameters (?b - bird ?k - block)
    :precondition (and
      (colliding ?b) (struck ?k)
      (>= (* (^ (+ (^ (vx ?b) 2) (^ (vy ?b) 2)) 0.5) (damage-factor ?b ?k)) (life ?k)))
    :effect (and
      (not (struck ?k)) (broken ?k) (gone ?k) (increase (harm) 0.02)
      (assign (vx ?b) (/ (* (vx ?b) (mass ?b)) (+ (mass ?b) (mass ?k))))
      (assign (vy ?b) (/ (* (vy ?b) (mass ?b)) (+ (mass ?b) (mass ?k))))
      (when (not (armed ?b)) (and (not (colliding ?b)) (flying ?b)))))

  ; Otherwise the bird stops, and may still knock the block away.
  (:event push-block
    :parameters (?b - bird ?k - block)
    :precondition (and (colliding ?b) (struck ?k))
    :effect (and
      (not (struck ?k))
      (when (>= (* (vx ?b) (mass ?b)) (stability ?k)) (and (gone ?k) (increase (harm) 0.01)))))

  (:event stop-bird
    :parameters (?b - bird)
    :precondition (colliding ?b)
    :effect (and (not (colliding ?b)) (down ?b)))

  (:event leave-field
    :parameters (?b - bird)
    :precondition (and (flying ?b) (>= (x ?b) (far-edge)))
    :effect (and (not (flying ?b)) (not (armed ?b)) (down ?b)))

  (:event block-loses-support
    :parameters (?upper - block ?lower - block)
    :precondition (and (rests-on ?upper ?lower) (gone ?lower) (not (gone ?upper)))
    :effect (and (gone ?upper) (increase (harm) 0.01)))

  (:event pig-loses-support
    :parameters (?p - pig ?k - block)
    :precondition (and (rests-on ?p ?k) (gone ?k) (not (dead ?p)))
    :effect (and (dead ?p) (pig-killed) (increase (harm) 0.6)))

  (:event block-falls-on-pig
    :parameters (?k - block ?p - pig)
    :precondition (and (overhangs ?k ?p) (gone ?k) (not (broken ?k)) (not (dead ?p)))
    :effect (and (dead ?p) (pig-killed) (increase (harm) 0.5)))

  (:event tnt-explodes
    :parameters (?t - tnt)
    :precondition (and (broken ?t) (not (exploded ?t)))
    :effect (and
      (exploded ?t)
      (forall (?p - pig)
        (when (and (not (dead ?p))
                   (<= (+ (^ (- (left ?p) (left ?t)) 2) (^ (- (bottom ?p) (bottom ?t)) 2))
                       (^ (blast-radius ?t) 2)))
          (and (dead ?p) (pig-killed) (increase (harm) 1))))
      (forall (?k - block)
        (when (<= (+ (^ (- (left ?k) (left ?t)) 2) (^ (- (bottom ?k) (bottom ?t)) 2))
                  (^ (/ (blast-radius ?t) 2) 2))
          (and (broken ?k) (gone ?k))))))

  (:event bird-explodes
    :parameters (?b - bird)
    :precondition (and (down ?b) (armed ?b))
    :effect (and
      (not (armed ?b))
      (forall (?p - pig)
        (when (and (not (dead ?p))
                   (<= (+ (^ (- (x ?b) (left ?p)) 2) (^ (- (y ?b) (bottom ?p)) 2))
                       (^ (blast-radius ?b) 2)))
          (and (dead ?p) (pig-killed) (increase (harm) 1))))))

  ; Forgetting where the bird ended makes shots with the same outcome one state.
  (:event clear-bird
    :parameters (?b - bird)
    :precondition (and (down ?b) (not (armed ?b)))
    :effect (and
      (not (down ?b)) (cleared ?b)
      (assign (x ?b) 0) (assign (y ?b) 0) (assign (vx ?b) 0) (assign (vy ?b) 0) (assign (bounces ?b) 0)))

  (:event load-next-bird
    :parameters (?b - bird ?next - bird)
    :precondition (and (cleared ?b) (follows ?next ?b))
    :effect (and (not (cleared ?b)) (loaded ?next))))
