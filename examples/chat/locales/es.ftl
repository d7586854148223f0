# A model wrote this translation.

bot-help =
    Escribe un nombre, dos puntos y lo que hace esa persona. Cualquier nombre pasa a ser miembro, y `host` es anfitrión.
      ana: /avalon abrir            usa un comando; las opciones van después, como turno=90s
      bo: pulsar Unirse             pulsa un [botón] de la última pantalla suya que lo tenga
      host: elegir 1: Brasa, Marea  elige en la lista <1>; el número sobra si solo encaja una
      host: enviar 1=Brasa 2=Día 1  responde a su formulario abierto
      esperar                       salta al final de una ceremonia; `esperar 90` salta 90 segundos
      ayuda                         muestra esto y todos los comandos
      salir                         termina, igual que el fin de la entrada
bot-welcome = Las tribus son Reef (ana, bo, cy) y Dune (dee, eli, fay). Prueba host: { COMMAND("swap") }.
bot-everyone = todos, en #{ $channel }
bot-only = solo { $who }
bot-edited = { $audience } (editado)
bot-form = un formulario para { $who }
bot-unavailable = no disponible
bot-optional = opcional
bot-names = nombres de personas
bot-channel = el nombre de un canal
bot-tribes = nombres de tribus
bot-picks = hasta { $most }
bot-file = Archivo { $name }:
bot-in = dentro de { $time }
bot-ago = hace { $time }

bot-unreadable = Esa línea no es texto UTF-8.
bot-too-long = Es demasiado largo: el límite es de { $most } caracteres.
bot-no-speaker = Empieza con un nombre y dos puntos, como `ana: pulsar Unirse`, o escribe `ayuda`.
bot-bad-name = Un nombre tiene de 1 a 32 caracteres, sin comas, dos puntos ni caracteres de control.
bot-no-verb = Tras el nombre va un /comando, `pulsar`, `elegir` o `enviar`. Escribe `ayuda` para ver ejemplos.
bot-no-command = Ese comando no existe. Prueba uno de estos: { $known }
bot-usage = Escríbelo así: { $usage }
bot-no-button = { $who } no ve ningún botón «{ $label }».
bot-disabled = «{ $label }» no está disponible.
bot-no-list = { $who } no ve ninguna lista en la que elegir.
bot-which = Eso encaja con más de una opción. Escribe un poco más.
bot-which-list = Di para qué lista es «{ $choice }», como en `elegir 2: …`.
bot-no-choice = «{ $choice }» no está entre: { $known }
bot-pick-count = Esa lista acepta de { $fewest } a { $most } opciones distintas.
bot-no-form = { $who } no tiene ningún formulario abierto.
bot-field-missing = El campo { $field } necesita respuesta: `enviar { $field }=…`.
bot-not-a-number = Da un número entero de { $least } a { $most }.
bot-no-file = No se puede leer ese archivo: { $reason }
