### Lo que un intercambio puede rechazar, y las reglas que nombra.

activity-draft = en plena selección
activity-commitment = esperando su aleatoriedad
activity-ceremony = en su ceremonia

rule-spread = { $slack ->
    [0] repartir «{ $category }» por igual
   *[other] repartir «{ $category }» por igual, con un margen de { $slack }
  }
rule-bounds = dar a cada tribu de { $min } a { $max } jugadores con «{ $value }» en «{ $category }»
rule-nobody-alone = que todos compartan «{ $category }» con alguien de su tribu
rule-apart = separar a { $players }
rule-together = mantener juntos a { $players }
rule-pin = poner a { $player } en { $tribe }
rule-mean-gap = que la fuerza media de las tribus no difiera en más de { $gap }
rule-spread-extremes = dar a cada tribu { $each } de los jugadores más fuertes y { $each } de los más débiles
forced-on = { $player } siempre va a { $tribe }
forced-not-on = { $player } nunca va a { $tribe }
forced-left-over = { $player } siempre queda sin asignar
forced-together = { $player } y { $other } siempre comparten tribu
forced-apart = { $player } y { $other } nunca comparten tribu
sizing-even = { $tribes ->
    [one] { $tribes } tribu de { $size }
   *[other] { $tribes } tribus de { $size }
  }
sizing-uneven = { $tribes ->
    [one] { $tribes } tribu de { $larger } y { $others } de { $size }
   *[other] { $tribes } tribus de { $larger } y { $others } de { $size }
  }

error-setup =
    La configuración tiene { $count } problemas:
    { $problems }
error-draw-impossible =
    { $count ->
        [one] Con tribus de estos tamaños no se puede cumplir esta regla; quítala o cambia los tamaños:
       *[other] { $minimal ->
            [yes] Con tribus de estos tamaños no se pueden cumplir todas estas reglas; quita una o cambia los tamaños:
           *[no] Con tribus de estos tamaños no se pueden cumplir todas estas reglas; quita algunas o cambia los tamaños:
        }
    }
    { $rules }.

error-digest = Un hash SHA-256 son 64 caracteres entre 0-9 y a-f; cópialo de nuevo.

error-swap-busy = El { swap-called } sigue { $activity }; espera a que termine o cancélalo.
error-swap-roles-pending = { $count ->
    [one] Queda { $count } cambio de rol anterior por hacer; espera, o reinténtalo u omítelo si está bloqueado.
   *[other] Quedan { $count } cambios de rol anteriores por hacer; espera, o reintenta u omite el que esté bloqueado.
  }
error-swap-stale = El { swap-called } ya empezó; vuelve a abrir la vista previa para empezar otro.
error-swap-already-marooned = Los jugadores ya han tenido tribu esta temporada, así que es tarde para un desembarco; haz un intercambio.
error-swap-doubtful = Los roles y el elenco no coinciden sobre { $players }; vuelve a abrir la vista previa, e inclúyelos o déjalos fuera.
error-swap-unknown-ceremony = No existe la ceremonia del { swap-called }; puede que se haya borrado por antigua.
error-swap-no-channel = El intercambio programado no tiene canal; prográmalo de nuevo con uno.
error-swap-unplannable-cast = Un intercambio programado incluye a quienes sigan en el juego en ese momento; quita sus tamaños y no excluyas a nadie.
error-swap-unplannable-rules = Un intercambio programado toma su formato y sus reglas de una plantilla; guárdalos primero como una.
error-swap-still-split = Las tribus están divididas en grupos temporales; termina primero la división.
error-swap-group-in-play = La tribu { $tribe } está en juego, así que no puede ser un grupo temporal; elige otro rol.
error-swap-unknown-template = No se ha guardado ninguna plantilla llamada «{ $name }»; elige una de la lista.
error-swap-too-many-templates = Un servidor puede guardar { $limit } plantillas; borra una primero.
error-swap-not-draftable = En una selección deciden los capitanes, así que no admite tamaños ni otro formato; quítalos.
error-swap-captain-count = { $tribes ->
    [one] { $tribes } tribu necesita { $tribes } capitán, no { $captains }; elige uno.
   *[other] { $tribes } tribus necesitan { $tribes } capitanes, no { $captains }; elige uno para cada una.
  }
error-swap-unknown-draft = El { swap-called } no tiene una selección abierta; puede que haya terminado o se haya cancelado.
error-swap-season-ended = La temporada terminó después de que empezara el { swap-called }; cancélalo.
error-swap-no-beacon = Este bot no puede obtener rondas de drand; usa aportes o configúrale una baliza.
error-swap-unknown-commitment = El { swap-called } no es un sorteo verificable, así que no tiene compromiso.
error-swap-commitment-closed = El sorteo verificable del { swap-called } ya se realizó o se canceló.

error-draw-out-of-work = Se agotó el límite de trabajo sin hallar respuesta; relaja o quita una regla, o sube el límite.
error-draw-no-strengths = Para equilibrar hace falta la fuerza de cada jugador; añádelas a la configuración.
error-draw-gap-not-reached = La menor diferencia que se logró entre las fuerzas medias de las tribus es { $least }; amplía la diferencia hasta ese valor o sube el límite de trabajo.
error-draw-least-gap = La menor diferencia que se encontró es { $gap }.

error-ceremony-stale = El paso { $step } ya se resolvió; vuelve a mirar la ceremonia.
error-ceremony-not-blocked = No hay ningún paso bloqueado, así que no hay nada que reintentar ni omitir.
error-ceremony-apply-required = La aplicación del intercambio no se puede omitir; reinténtala o cancela la ceremonia.
error-ceremony-already-applied = El intercambio ya se aplicó, así que no se puede cancelar; puedes deshacerlo.
error-ceremony-already-cancelled = La ceremonia ya está cancelada.
error-ceremony-over = La ceremonia ya terminó.
error-ceremony-foreign-progress = El progreso guardado no corresponde a esta ceremonia; carga ambos del mismo registro.

error-pick-complete = La selección terminó, así que no queda nadie por elegir.
error-pick-stale = Eso era para la elección { $answered } y la selección va por la { $current }; vuelve a mirarla.
error-pick-out-of-turn = Le toca elegir a { $player }; espera tu turno.
error-pick-unavailable = { $player } no está disponible; elige a otra persona.
error-pick-no-valid-ending = Si eliges ahora a { $player }, ya no habría forma de cumplir las reglas; elige a otra persona.
error-withdraw-complete = La selección terminó, así que ya no se puede retirar a nadie.
error-withdraw-unknown-player = { $player } no está en la selección; puede que ya se haya retirado.
error-withdraw-lone-captain = Nadie puede relevar a { $player } como capitán; haz primero una elección en su nombre o cancela la selección.

error-commitment-not-a-draw = Solo se puede verificar un formato que sortee, no un intercambio equilibrado ni movimientos elegidos a mano.
error-commitment-ambiguous-ids = Dos jugadores o dos tribus muestran el mismo id; un comprobante no podría distinguirlos.
error-commitment-long-label = La etiqueta de un sorteo tiene como máximo { $limit } caracteres; acórtala.
error-commitment-invalid-contributors = Nombra de 1 a { $limit } aportantes, sin repetir a nadie.
error-commitment-past-round = La ronda { $round } de drand ya es pública; elige una futura.
error-commitment-drand-disabled = Esta compilación no puede comprobar las firmas de drand; activa la característica `drand`.

error-randomness-not-awaited = El sorteo no está esperando eso; mira qué necesita ahora.
error-randomness-not-a-contributor = { $player } no es aportante de este sorteo.
error-randomness-already-given = { $player } ya entregó lo suyo y no se puede cambiar.
error-randomness-invalid-text = Un aporte es una sola línea de 1 a { $limit } caracteres.
error-randomness-broken-seal = Ese texto no coincide con el sello que entregó { $player }; envía exactamente lo que se selló.
error-randomness-forged-round = Esa no es la firma de la ronda { $round } de drand; obtenla de nuevo desde otro repetidor.
error-randomness-drand-disabled = Esta compilación no puede comprobar las firmas de drand; activa la característica `drand`.

error-setup-no-players = no hay jugadores; añade al menos uno
error-setup-no-tribes = no hay tribus de destino; añade al menos una
error-setup-too-many-players = { $count } jugadores son demasiados; el límite es { $limit }
error-setup-too-many-tribes = { $count } tribus son demasiadas; el límite es { $limit }
error-setup-too-many-categories = { $count } categorías son demasiadas; el límite es { $limit }
error-setup-too-many-rules = { $count } reglas, contando una por cada jugador nombrado, son demasiadas; el límite es { $limit }
error-setup-more-tribes-than-players = { $players ->
    [one] { $players } jugador no alcanza para { $tribes } tribus; usa menos tribus
   *[other] { $players } jugadores no alcanzan para { $tribes } tribus; usa menos tribus
  }
error-setup-repeated-player = { $player } aparece más de una vez; incluye a cada jugador una sola vez
error-setup-repeated-tribe = la tribu { $tribe } aparece más de una vez; incluye cada tribu una sola vez
error-setup-unknown-player = se nombra a { $player }, que no participa; añade a esa persona o quita la mención
error-setup-unknown-tribe = se nombra la tribu { $tribe }, que no es de destino; añádela o quita la mención
error-setup-unknown-category = una regla nombra la categoría «{ $category }», que ningún jugador tiene; revisa cómo está escrita
error-setup-unknown-value = una regla nombra «{ $value }», que nadie tiene como «{ $category }»; revisa cómo está escrito
error-setup-missing-value = { $player } no tiene ningún valor de «{ $category }» y una regla lo necesita; dale uno
error-setup-ambiguous-value = { $player } tiene más de un valor de «{ $category }»; deja uno solo
error-setup-reversed-bounds = la regla «{ $rule }» tiene los límites al revés; pon primero el menor
error-setup-invalid-group = la regla «{ $rule }» necesita dos o más jugadores, sin repetir a nadie
error-setup-empty-tribe = la tribu { $tribe } tiene tamaño 0; dale una plaza o quítala
error-setup-ambiguous-size = la tribu { $tribe } tiene más de un tamaño; deja uno solo
error-setup-sizes-do-not-add-up = los tamaños suman { $seats ->
    [one] { $seats } plaza
   *[other] { $seats } plazas
  } para { $players ->
    [one] { $players } jugador
   *[other] { $players } jugadores
  }; haz que cuadren
error-setup-no-strengths = para equilibrar hace falta la fuerza de cada jugador, y nadie la tiene; indícalas o usa otro formato
error-setup-missing-strength = falta la fuerza de { $player }; indícala, como la de los demás
error-setup-ambiguous-strength = { $player } tiene más de un valor de fuerza; deja uno solo
error-setup-strength-not-finite = la fuerza de { $player } no es un número finito; corrígela
error-setup-rule-needs-strengths = la regla «{ $rule }» necesita la fuerza de cada jugador; indícalas o quita la regla
error-setup-strength-too-large = la fuerza de { $player } se aleja de cero en más de { $limit }; usa una escala menor
error-setup-invalid-gap = la diferencia entre fuerzas medias es un número de 0 a { $limit }; corrígela
error-setup-invalid-extremes = cada tribu puede recibir de 1 a { $limit } de los más fuertes y de los más débiles; elige un número en ese rango
error-setup-too-many-values = { $player } tiene más de { $limit } valores de «{ $category }»; deja menos
error-setup-sizes-not-taken = este formato decide por sí mismo el tamaño de las tribus; quita los tamaños
error-setup-rules-not-taken = un intercambio manual no asigna a nadie, así que no puede cumplir reglas; quítalas o sortea las tribus
error-setup-broken-rule = estos movimientos incumplen la regla «{ $rule }»; cámbialos o quita la regla
error-setup-nobody-moves = nadie se movería; pasa al menos a un jugador a otra tribu
error-setup-nobody-stays = este formato conserva algunas de las tribus actuales; añádelas a las de destino
error-setup-nothing-dissolved = todas las tribus son de destino; deja fuera la que se va a disolver
error-setup-no-new-tribe = una expansión necesita una tribu que aún no tenga jugadores; añade una a las de destino
error-setup-tribe-must-continue = la tribu { $tribe } continúa después de un motín o un trueque; añádela a las de destino
error-setup-too-few-to-trade = la tribu { $tribe } tiene menos jugadores de los que pide el trueque; cambia a menos
error-setup-invalid-trade = no puede haber trueque entre { $player } y { $other }; elige jugadores de dos tribus distintas
error-setup-already-there = { $player } ya está en esa tribu; elige otra o deja que se quede donde está
error-setup-unsuited-pick-order = el orden de las elecciones debe usar las primeras { $count } letras, una por capitán, y ninguna otra; corrígelo
error-setup-invalid-time-limit = el tiempo límite de una elección va de un segundo a 30 días; cámbialo
error-setup-too-many-to-draft = { $count } jugadores son demasiados para una selección con reglas; el límite es { $limit }
error-setup-no-valid-ending = con estos capitanes y este orden de elecciones: { $why }
error-setup-invalid-template-name = el nombre de una plantilla es una sola línea de 1 a { $limit } caracteres; cámbialo
